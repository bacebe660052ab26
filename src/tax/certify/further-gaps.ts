/** Gaps of the outside calculators that no household of the narrow scope comes near. */
import { total } from "../amount.js";
import type { OutsideGap } from "../chapters/outside-gaps.js";

export const FURTHER_GAPS: readonly OutsideGap[] = [
  {
    name: "care_benefits",
    description: "Neither calculator is given an employer's dependent care benefits",
    applies: ({ household }) => household.w2s.some((w2) => w2.dependentCareBenefits > 0n),
  },
  {
    name: "hsa_limit",
    description: "Both calculators take the HSA deduction as an input, and do not limit it",
    applies: ({ household, lines }) => total(household.hsas, (hsa) => hsa.contributions).exceeds(lines["sch1.13"]),
  },
  {
    name: "private_activity_bonds",
    description: "Neither calculator is given private activity bond interest",
    applies: ({ household }) => household.interest.some((form) => form.privateActivityInterest > 0n),
  },
  {
    name: "child_living_elsewhere",
    only: "policyengine-us",
    description: "PolicyEngine takes every young dependent to live at home",
    applies: ({ household }, law) =>
      household.dependents.some(({ age, monthsInHome }) => age < law.studentAge && monthsInHome <= 6),
  },
  {
    name: "eic_age_with_itin_child",
    only: "taxcalc",
    description: "Tax-Calculator applies the EIC's age test to a filer whose only qualifying child has an ITIN",
    applies: ({ forms: { dependents } }) => dependents.qualifyingChildren > 0 && dependents.eicChildren === 0,
  },
  {
    name: "separate_salt_phase_down",
    only: "taxcalc",
    description: "Tax-Calculator does not halve the phase-down of a separate filer's cap on taxes",
    applies: ({ household, lines }, { saltPhaseDown }) =>
      household.status === "separate" && saltPhaseDown !== undefined && lines["1040.11"].exceeds(saltPhaseDown.start),
  },
];
