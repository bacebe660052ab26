"""The amounts and rates of federal law for 2024, apart from the forms that use them."""

from __future__ import annotations

from fractions import Fraction

from tax_household import Status
from tax_money import percent

ByStatus = dict[Status, Fraction]


def _dollars(*amounts: int) -> list[Fraction]:
    return [Fraction(amount) for amount in amounts]


def _percents(*rates: str) -> list[Fraction]:
    return [percent(rate) for rate in rates]


def _by_status(others: int, **exceptions: int) -> ByStatus:
    return {status: Fraction(exceptions.get(status.name.lower(), others)) for status in Status}


class Law:
    """The published law. Each instance owns its tables, so that it can be amended."""

    def __init__(self, uses_tables: bool) -> None:
        # Whether the Tax Table and the EIC Table stand in for their formulas.
        self.uses_tables = uses_tables
        self._set_rates()
        self._set_income()
        self._set_adjustments()
        self._set_deductions()
        self._set_other_taxes()
        self._set_family_credits()
        self._set_other_credits()

    def _set_rates(self) -> None:
        self.rates = _percents("10", "12", "22", "24", "32", "35", "37")
        self.bracket_tops = {
            Status.SINGLE: _dollars(11_600, 47_150, 100_525, 191_950, 243_725, 609_350),
            Status.JOINT: _dollars(23_200, 94_300, 201_050, 383_900, 487_450, 731_200),
            Status.SEPARATE: _dollars(11_600, 47_150, 100_525, 191_950, 243_725, 365_600),
            Status.HEAD: _dollars(16_550, 63_100, 100_500, 191_950, 243_700, 609_350),
            Status.SURVIVOR: _dollars(23_200, 94_300, 201_050, 383_900, 487_450, 731_200),
        }
        self.gain_rates = _percents("0", "15", "20")
        self.gain_zero_top = _by_status(47_025, joint=94_050, survivor=94_050, head=63_000)
        self.gain_middle_top = _by_status(518_900, joint=583_750, survivor=583_750, head=551_350, separate=291_850)
        self.amt_rates = _percents("26", "28")
        self.amt_bracket_top = _by_status(232_600, separate=116_300)
        self.amt_exemption = _by_status(85_700, joint=133_300, survivor=133_300, separate=66_650)
        self.amt_phase_out_start = _by_status(609_350, joint=1_218_700, survivor=1_218_700)
        self.amt_phase_out_rate = percent("25")

    def _set_income(self) -> None:
        self.capital_loss_limit = _by_status(3_000, separate=1_500)
        self.meals_rate = percent("50")
        self.benefits_base = _by_status(25_000, joint=32_000)
        self.benefits_adjusted_base = _by_status(34_000, joint=44_000)
        self.benefits_lower_rate = percent("50")
        self.benefits_upper_rate = percent("85")
        self.rental_allowance = _by_status(25_000, separate=12_500)
        self.rental_phase_out_start = _by_status(100_000, separate=50_000)
        self.rental_phase_out_rate = percent("50")
        self.care_exclusion = Fraction(5_000)

    def _set_adjustments(self) -> None:
        self.educator_limit = Fraction(300)
        self.hsa_self_only_limit = Fraction(4_150)
        self.hsa_family_limit = Fraction(8_300)
        self.hsa_catch_up = Fraction(1_000)
        self.hsa_catch_up_age = 55
        self.ira_limit = Fraction(7_000)
        self.ira_catch_up = Fraction(1_000)
        self.ira_catch_up_age = 50
        self.ira_phase_out_start = _by_status(77_000, joint=123_000, survivor=123_000, separate=0)
        self.ira_phase_out_width = _by_status(10_000, joint=20_000, survivor=20_000)
        self.ira_spousal_phase_out_start = Fraction(230_000)
        self.ira_spousal_phase_out_width = Fraction(10_000)
        self.ira_rounding_step = Fraction(10)
        self.ira_reduced_minimum = Fraction(200)
        self.student_loan_limit = Fraction(2_500)
        self.student_loan_phase_out_start = _by_status(80_000, joint=165_000)
        self.student_loan_phase_out_width = _by_status(15_000, joint=30_000)

    def _set_deductions(self) -> None:
        self.standard_deduction = _by_status(14_600, joint=29_200, survivor=29_200, head=21_900)
        self.aged_or_blind_addition = _by_status(1_550, single=1_950, head=1_950)
        self.dependent_minimum_deduction = Fraction(1_300)
        self.dependent_earnings_addition = Fraction(450)
        self.medical_floor = percent("7.5")
        self.state_tax_cap = _by_status(10_000, separate=5_000)
        self.mortgage_limit = _by_status(750_000, separate=375_000)
        self.older_mortgage_limit = _by_status(1_000_000, separate=500_000)
        self.cash_gift_limit = percent("60")
        self.noncash_gift_limit = percent("50")
        self.stock_gift_limit = percent("30")
        self.qbi_rate = percent("20")
        self.qbi_threshold = _by_status(191_950, joint=383_900)
        self.qbi_phase_in_width = _by_status(50_000, joint=100_000)
        self.qbi_wage_rate = percent("50")
        self.qbi_wage_rate_with_property = percent("25")
        self.qbi_property_rate = percent("2.5")

    def _set_other_taxes(self) -> None:
        self.wage_base = Fraction(168_600)
        self.employee_social_security_rate = percent("6.2")
        self.employee_medicare_rate = percent("1.45")
        self.net_earnings_rate = percent("92.35")
        self.net_earnings_minimum = Fraction(400)
        self.self_employed_social_security_rate = percent("12.4")
        self.self_employed_medicare_rate = percent("2.9")
        self.additional_medicare_rate = percent("0.9")
        self.additional_medicare_threshold = _by_status(200_000, joint=250_000, separate=125_000)
        self.additional_medicare_withholding_start = Fraction(200_000)
        self.investment_tax_rate = percent("3.8")
        self.investment_tax_threshold = _by_status(200_000, joint=250_000, survivor=250_000, separate=125_000)
        self.early_distribution_rate = percent("10")

    def _set_family_credits(self) -> None:
        self.child_credit = Fraction(2_000)
        self.child_credit_age = 17
        self.other_dependent_credit = Fraction(500)
        self.child_phase_out_start = _by_status(200_000, joint=400_000)
        self.child_phase_out_step = Fraction(1_000)
        self.child_phase_out_per_step = Fraction(50)
        self.child_refundable_limit = Fraction(1_700)
        self.child_refundable_rate = percent("15")
        self.child_refundable_floor = Fraction(2_500)
        # By number of children, from none to three or more.
        self.eic_rates = _percents("7.65", "34", "40", "45")
        self.eic_maximums = _dollars(632, 4_213, 6_960, 7_830)
        self.eic_phase_out_rates = _percents("7.65", "15.98", "21.06", "21.06")
        self.eic_phase_out_starts = _dollars(10_330, 22_720, 22_720, 22_720)
        self.eic_joint_phase_out_starts = _dollars(17_250, 29_640, 29_640, 29_640)
        self.eic_investment_limit = Fraction(11_600)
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
        self.education_phase_out_start = _by_status(80_000, joint=160_000)
        self.education_phase_out_width = _by_status(10_000, joint=20_000)
        self.saver_contribution_limit = Fraction(2_000)
        self.saver_minimum_age = 18
        self.saver_rates = _percents("50", "20", "10")
        self.saver_tops = {status: _dollars(23_000, 25_000, 38_250) for status in Status}
        self.saver_tops[Status.JOINT] = _dollars(46_000, 50_000, 76_500)
        self.saver_tops[Status.HEAD] = _dollars(34_500, 37_500, 57_375)
        self.elderly_rate = percent("15")
        self.elderly_base = _by_status(5_000, separate=3_750)
        self.elderly_couple_base = Fraction(7_500)
        self.elderly_phase_out_start = _by_status(7_500, joint=10_000, separate=5_000)
        self.elderly_phase_out_rate = percent("50")
