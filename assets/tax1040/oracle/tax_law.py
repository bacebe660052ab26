"""The amounts and rates of federal law that stay from year to year, apart from the forms that use them."""

from __future__ import annotations

from copy import deepcopy
from fractions import Fraction

from tax_money import Arithmetic, percent
from tax_years import FIGURES_BY_YEAR, YearFigures, by_status


def _percents(*rates: str) -> list[Fraction]:
    return [percent(rate) for rate in rates]


class Law(YearFigures):
    """The published law of one year. Each instance owns its tables, so that it can be amended."""

    def __init__(self, year: int, uses_tables: bool, arithmetic: Arithmetic) -> None:
        super().__init__(**deepcopy(vars(FIGURES_BY_YEAR[year])))
        # Whether the Tax Table and the EIC Table stand in for their formulas.
        self.uses_tables = uses_tables
        self.arithmetic = arithmetic
        # A return as filed leaves fully taxable distributions off lines 4a and 5a.
        self.omits_fully_taxable = arithmetic.is_rounded
        self._set_rates()
        self._set_income()
        self._set_adjustments()
        self._set_deductions()
        self._set_additional_deductions()
        self._set_other_taxes()
        self._set_family_credits()
        self._set_other_credits()

    def line(self, amount: Fraction) -> Fraction:
        """An amount as it is entered on a line of a form."""
        return self.arithmetic.line(amount)

    def _set_rates(self) -> None:
        self.rates = _percents("10", "12", "22", "24", "32", "35", "37")
        self.gain_rates = _percents("0", "15", "20")
        self.real_estate_gain_rate = percent("25")
        self.collectibles_rate = percent("28")
        self.brackets_below_special_rates = 4
        self.amt_rates = _percents("26", "28")
        self.amt_phase_out_rate = percent("25")

    def _set_income(self) -> None:
        self.capital_loss_limit = by_status(3_000, separate=1_500)
        self.meals_rate = percent("50")
        self.office_rate_per_foot = Fraction(5)
        self.office_area_limit = Fraction(300)
        self.office_depreciation_rate = percent("2.564")
        self.benefits_base = by_status(25_000, joint=32_000)
        self.benefits_adjusted_base = by_status(34_000, joint=44_000)
        self.benefits_lower_rate = percent("50")
        self.benefits_upper_rate = percent("85")
        self.rental_allowance = by_status(25_000, separate=12_500)
        self.rental_phase_out_start = by_status(100_000, separate=50_000)
        self.rental_phase_out_rate = percent("50")
        self.care_exclusion = Fraction(5_000)

    def _set_adjustments(self) -> None:
        self.educator_limit = Fraction(300)
        self.hsa_catch_up = Fraction(1_000)
        self.hsa_catch_up_age = 55
        self.sep_rate = percent("25")
        self.ira_limit = Fraction(7_000)
        self.ira_catch_up = Fraction(1_000)
        self.ira_catch_up_age = 50
        self.ira_phase_out_width = by_status(10_000, joint=20_000, survivor=20_000)
        self.ira_spousal_phase_out_width = Fraction(10_000)
        self.ira_rounding_step = Fraction(10)
        self.ira_reduced_minimum = Fraction(200)
        self.student_loan_limit = Fraction(2_500)
        self.student_loan_phase_out_width = by_status(15_000, joint=30_000)

    def _set_deductions(self) -> None:
        self.dependent_earnings_addition = Fraction(450)
        self.medical_floor = percent("7.5")
        self.state_tax_phase_down_start = by_status(500_000, separate=250_000)
        self.state_tax_lowest_cap = by_status(10_000, separate=5_000)
        self.mortgage_limit = by_status(750_000, separate=375_000)
        self.older_mortgage_limit = by_status(1_000_000, separate=500_000)
        self.cash_gift_limit = percent("60")
        self.noncash_gift_limit = percent("50")
        self.stock_gift_limit = percent("30")
        self.qbi_rate = percent("20")
        self.qbi_phase_in_width = by_status(50_000, joint=100_000)
        self.qbi_wage_rate = percent("50")
        self.qbi_wage_rate_with_property = percent("25")
        self.qbi_property_rate = percent("2.5")

    def _set_additional_deductions(self) -> None:
        self.additional_phase_out_step = Fraction(1_000)
        self.pay_phase_out_start = by_status(150_000, joint=300_000)
        self.pay_phase_out_per_step = Fraction(100)
        self.car_loan_first_year = 2025
        self.car_phase_out_start = by_status(100_000, joint=200_000)
        self.car_phase_out_per_step = Fraction(200)
        self.senior_phase_out_start = by_status(75_000, joint=150_000)
        self.senior_phase_out_rate = percent("6")

    def _set_other_taxes(self) -> None:
        self.employee_social_security_rate = percent("6.2")
        self.employee_medicare_rate = percent("1.45")
        self.net_earnings_rate = percent("92.35")
        self.net_earnings_minimum = Fraction(400)
        self.self_employed_social_security_rate = percent("12.4")
        self.self_employed_medicare_rate = percent("2.9")
        self.additional_medicare_rate = percent("0.9")
        self.additional_medicare_threshold = by_status(200_000, joint=250_000, separate=125_000)
        self.additional_medicare_withholding_start = Fraction(200_000)
        self.investment_tax_rate = percent("3.8")
        self.investment_tax_threshold = by_status(200_000, joint=250_000, survivor=250_000, separate=125_000)
        self.early_distribution_rate = percent("10")
        self.early_simple_rate = percent("25")
        self.hsa_additional_rate = percent("20")

    def _set_family_credits(self) -> None:
        self.child_credit_age = 17
        self.other_dependent_credit = Fraction(500)
        self.child_phase_out_start = by_status(200_000, joint=400_000)
        self.child_phase_out_step = Fraction(1_000)
        self.child_phase_out_per_step = Fraction(50)
        self.child_refundable_limit = Fraction(1_700)
        self.child_refundable_rate = percent("15")
        self.child_refundable_floor = Fraction(2_500)
        # By number of children, from none to three or more.
        self.eic_rates = _percents("7.65", "34", "40", "45")
        self.eic_phase_out_rates = _percents("7.65", "15.98", "21.06", "21.06")
        self.eic_childless_ages = range(25, 65)
        self.care_age = 13
        self.care_expense_limit = Fraction(3_000)
        self.care_student_monthly_earnings = Fraction(250)
        self.care_top_rate = percent("35")
        self.care_bottom_rate = percent("20")
        self.care_phase_down_start = Fraction(15_000)
        self.care_phase_down_step = Fraction(2_000)
        self.care_phase_down_per_step = percent("1")

    def _set_other_credits(self) -> None:
        self.aotc_tier = Fraction(2_000)
        self.aotc_second_tier_rate = percent("25")
        self.aotc_refundable_rate = percent("40")
        self.aotc_years = 4
        self.lifetime_learning_rate = percent("20")
        self.lifetime_learning_expense_limit = Fraction(10_000)
        self.education_phase_out_start = by_status(80_000, joint=160_000)
        self.education_phase_out_width = by_status(10_000, joint=20_000)
        self.saver_contribution_limit = Fraction(2_000)
        self.saver_minimum_age = 18
        self.saver_rates = _percents("50", "20", "10")
        self.elderly_rate = percent("15")
        self.elderly_base = by_status(5_000, separate=3_750)
        self.elderly_couple_base = Fraction(7_500)
        self.elderly_phase_out_start = by_status(7_500, joint=10_000, separate=5_000)
        self.elderly_phase_out_rate = percent("50")
        # Household income as a percentage of the poverty line, and the part of it that goes to premiums.
        self.contribution_figures = list(zip((150, 200, 250, 300, 400), _percents("0", "2", "4", "6", "8.5")))
        self.repayment_tier_ends = (200, 300, 400)
