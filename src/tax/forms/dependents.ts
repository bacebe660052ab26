import type { Dependent, Relationship } from "../household/index.js";
import type { Filing } from "./filing.js";

const HALF_YEAR_MONTHS = 6;
const CHILD_RELATIONSHIPS: readonly Relationship[] = ["child", "grandchild", "sibling"];

const livesAtHome = (filing: Filing, dependent: Dependent): boolean =>
  !filing.applies("dependent_residency", dependent.monthsInHome <= HALF_YEAR_MONTHS);

function isQualifyingChild(filing: Filing, dependent: Dependent): boolean {
  const { law, filers } = filing;
  const { age, relationship, fullTimeStudent, disabled } = dependent;
  if (!CHILD_RELATIONSHIPS.includes(relationship) || !livesAtHome(filing, dependent)) return false;
  const isYoung = age < law.childAge || filing.applies("student_child", fullTimeStudent && age < law.studentAge);
  return (isYoung && filers.some((filer) => filer.age > age)) || filing.applies("disabled_dependent", disabled);
}

/** The Dependents section of Form 1040: who counts for which credit. */
export function dependents(filing: Filing) {
  const { household, law } = filing;
  const children = household.dependents.filter((dependent) => isQualifyingChild(filing, dependent));
  const withSsn = children.filter(({ hasSsn }) => !filing.applies("dependent_ssn", !hasSsn));
  const forChildCredit = withSsn.filter(({ age }) => !filing.applies("child_credit_age", age >= law.childCreditAge));
  const needsCare = household.dependents.map(
    (dependent) =>
      (children.includes(dependent) && !filing.applies("care_age", dependent.age >= law.careAge)) ||
      filing.applies("disabled_dependent", dependent.disabled && livesAtHome(filing, dependent)),
  );
  return {
    qualifyingChildren: children.length,
    eicChildren: withSsn.length,
    childCreditChildren: forChildCredit.length,
    otherDependents: household.dependents.length - forChildCredit.length,
    /** In the order of the household's dependents. */
    needsCare,
  };
}

export type Dependents = ReturnType<typeof dependents>;
