"""The figures that differ from one tax year to the next."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from tax_household import Status
from tax_money import ZERO, dollar_list, percent

ByStatus = dict[Status, Fraction]
ListsByStatus = dict[Status, list[Fraction]]


def by_status(others: int, **exceptions: int) -> ByStatus:
    return {status: Fraction(exceptions.get(status.name.lower(), others)) for status in Status}


def _lists_by_status(others: list[int], **exceptions: list[int]) -> ListsByStatus:
    return {status: dollar_list(*exceptions.get(status.name.lower(), others)) for status in Status}


@dataclass
class YearFigures:
    year: int
    # The engine numbers lines as in 2024. These have had other numbers since.
    renumbered: dict[str, str]
    bracket_tops: ListsByStatus
    gain_zero_top: ByStatus
    gain_middle_top: ByStatus
    amt_bracket_top: ByStatus
    amt_exemption: ByStatus
    amt_phase_out_start: ByStatus
    child_unearned_allowance: Fraction
    hsa_self_only_limit: Fraction
    hsa_family_limit: Fraction
    sep_limit: Fraction
    ira_phase_out_start: ByStatus
    ira_spousal_phase_out_start: Fraction
    student_loan_phase_out_start: ByStatus
    standard_deduction: ByStatus
    aged_or_blind_addition: ByStatus
    dependent_minimum_deduction: Fraction
    state_tax_cap: ByStatus
    state_tax_phase_down_rate: ByStatus
    # Schedule 1-A. A year without it has limits of zero.
    tips_limit: Fraction
    overtime_limit: ByStatus
    car_interest_limit: Fraction
    senior_deduction: Fraction
    qbi_threshold: ByStatus
    wage_base: Fraction
    child_credit: Fraction
    child_credit_needs_filer_ssn: bool
    # By number of children, from none to three or more.
    eic_maximums: list[Fraction]
    eic_phase_out_starts: list[Fraction]
    eic_joint_phase_out_starts: list[Fraction]
    eic_investment_limit: Fraction
    saver_tops: ListsByStatus
    # The previous year's guidelines: for the first person, and for each further one.
    poverty_lines: dict[str, list[Fraction]]
    # For household income under two, three and four times the poverty line.
    repayment_limits: ListsByStatus


_FIGURES_2024 = YearFigures(
    year=2024,
    renumbered={},
    bracket_tops=_lists_by_status(
        [23_200, 94_300, 201_050, 383_900, 487_450, 731_200],
        single=[11_600, 47_150, 100_525, 191_950, 243_725, 609_350],
        separate=[11_600, 47_150, 100_525, 191_950, 243_725, 365_600],
        head=[16_550, 63_100, 100_500, 191_950, 243_700, 609_350],
    ),
    gain_zero_top=by_status(47_025, joint=94_050, survivor=94_050, head=63_000),
    gain_middle_top=by_status(518_900, joint=583_750, survivor=583_750, head=551_350, separate=291_850),
    amt_bracket_top=by_status(232_600, separate=116_300),
    amt_exemption=by_status(85_700, joint=133_300, survivor=133_300, separate=66_650),
    amt_phase_out_start=by_status(609_350, joint=1_218_700, survivor=1_218_700),
    child_unearned_allowance=Fraction(2_600),
    hsa_self_only_limit=Fraction(4_150),
    hsa_family_limit=Fraction(8_300),
    sep_limit=Fraction(69_000),
    ira_phase_out_start=by_status(77_000, joint=123_000, survivor=123_000, separate=0),
    ira_spousal_phase_out_start=Fraction(230_000),
    student_loan_phase_out_start=by_status(80_000, joint=165_000),
    standard_deduction=by_status(14_600, joint=29_200, survivor=29_200, head=21_900),
    aged_or_blind_addition=by_status(1_550, single=1_950, head=1_950),
    dependent_minimum_deduction=Fraction(1_300),
    state_tax_cap=by_status(10_000, separate=5_000),
    state_tax_phase_down_rate=by_status(0),
    tips_limit=ZERO,
    overtime_limit=by_status(0),
    car_interest_limit=ZERO,
    senior_deduction=ZERO,
    qbi_threshold=by_status(191_950, joint=383_900),
    wage_base=Fraction(168_600),
    child_credit=Fraction(2_000),
    child_credit_needs_filer_ssn=False,
    eic_maximums=dollar_list(632, 4_213, 6_960, 7_830),
    eic_phase_out_starts=dollar_list(10_330, 22_720, 22_720, 22_720),
    eic_joint_phase_out_starts=dollar_list(17_250, 29_640, 29_640, 29_640),
    eic_investment_limit=Fraction(11_600),
    saver_tops=_lists_by_status(
        [23_000, 25_000, 38_250], joint=[46_000, 50_000, 76_500], head=[34_500, 37_500, 57_375]
    ),
    poverty_lines={
        "contiguous": dollar_list(14_580, 5_140),
        "alaska": dollar_list(18_210, 6_430),
        "hawaii": dollar_list(16_770, 5_910),
    },
    repayment_limits=_lists_by_status([750, 1_900, 3_150], single=[375, 950, 1_575]),
)

# Revenue Procedure 2024-40, as amended by Public Law 119-21.
_FIGURES_2025 = YearFigures(
    year=2025,
    renumbered={
        "1040.7": "1040.7a",
        "1040.11": "1040.11a",
        "1040.12": "1040.12e",
        "1040.13": "1040.13a",
        "1040.27": "1040.27a",
    },
    bracket_tops=_lists_by_status(
        [23_850, 96_950, 206_700, 394_600, 501_050, 751_600],
        single=[11_925, 48_475, 103_350, 197_300, 250_525, 626_350],
        separate=[11_925, 48_475, 103_350, 197_300, 250_525, 375_800],
        head=[17_000, 64_850, 103_350, 197_300, 250_500, 626_350],
    ),
    gain_zero_top=by_status(48_350, joint=96_700, survivor=96_700, head=64_750),
    gain_middle_top=by_status(533_400, joint=600_050, survivor=600_050, head=566_700, separate=300_000),
    amt_bracket_top=by_status(239_100, separate=119_550),
    amt_exemption=by_status(88_100, joint=137_000, survivor=137_000, separate=68_500),
    amt_phase_out_start=by_status(626_350, joint=1_252_700, survivor=1_252_700),
    child_unearned_allowance=Fraction(2_700),
    hsa_self_only_limit=Fraction(4_300),
    hsa_family_limit=Fraction(8_550),
    sep_limit=Fraction(70_000),
    ira_phase_out_start=by_status(79_000, joint=126_000, survivor=126_000, separate=0),
    ira_spousal_phase_out_start=Fraction(236_000),
    student_loan_phase_out_start=by_status(85_000, joint=170_000),
    standard_deduction=by_status(15_750, joint=31_500, survivor=31_500, head=23_625),
    aged_or_blind_addition=by_status(1_600, single=2_000, head=2_000),
    dependent_minimum_deduction=Fraction(1_350),
    state_tax_cap=by_status(40_000, separate=20_000),
    # A separate filer's cap is halved after it is phased down, so it falls half as fast.
    state_tax_phase_down_rate={**dict.fromkeys(Status, percent("30")), Status.SEPARATE: percent("15")},
    tips_limit=Fraction(25_000),
    overtime_limit=by_status(12_500, joint=25_000),
    car_interest_limit=Fraction(10_000),
    senior_deduction=Fraction(6_000),
    qbi_threshold=by_status(197_300, joint=394_600),
    wage_base=Fraction(176_100),
    child_credit=Fraction(2_200),
    child_credit_needs_filer_ssn=True,
    eic_maximums=dollar_list(649, 4_328, 7_152, 8_046),
    eic_phase_out_starts=dollar_list(10_620, 23_350, 23_350, 23_350),
    eic_joint_phase_out_starts=dollar_list(17_730, 30_470, 30_470, 30_470),
    eic_investment_limit=Fraction(11_950),
    saver_tops=_lists_by_status(
        [23_750, 25_500, 39_500], joint=[47_500, 51_000, 79_000], head=[35_625, 38_250, 59_250]
    ),
    poverty_lines={
        "contiguous": dollar_list(15_060, 5_380),
        "alaska": dollar_list(18_810, 6_730),
        "hawaii": dollar_list(17_310, 6_190),
    },
    repayment_limits=_lists_by_status([750, 1_950, 3_250], single=[375, 975, 1_625]),
)

FIGURES_BY_YEAR = {figures.year: figures for figures in (_FIGURES_2024, _FIGURES_2025)}
