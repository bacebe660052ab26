import { type Dependent, isClaimed, type Relationship } from "../household/index.js";
import type { Filing } from "./filing.js";

const HALF_YEAR_MONTHS = 6;
const CHILD_RELATIONSHIPS: readonly Relationship[] = ["child", "grandchild", "sibling"];

const livesAtHome = (filing: Filing, dependent: Dependent): boolean =>
  !filing.applies("dependent_residency", dependent.monthsInHome <= HALF_YEAR_MONTHS);

/** The tests of a qualifying child, apart from where the child lives. */
function isChild(filing: Filing, { age, relationship, fullTimeStudent, disabled }: Dependent): boolean {
  const { law, filers } = filing;
  if (!CHILD_RELATIONSHIPS.includes(relationship)) return false;
  const isYoung = age < law.childAge || filing.applies("student_child", fullTimeStudent && age < law.studentAge);
  return (isYoung && filers.some((filer) => filer.age > age)) || filing.applies("disabled_dependent", disabled);
}

/** Form 8332 moves the child tax credit to the other parent, and leaves the rest with the one whom the child lives with. */
function classified(filing: Filing, dependent: Dependent) {
  const { law, filers } = filing;
  const { age, disabled, release } = dependent;
  const isQualifying = isChild(filing, dependent) && livesAtHome(filing, dependent);
  const isReleased = filing.applies("child_released", release === "received" && isChild(filing, dependent));
  const hasSsn = !filing.applies("dependent_ssn", !dependent.hasSsn);
  const isDependent = !filing.applies("child_not_claimed", !isClaimed(dependent));
  const filersWithSsn = filers.filter((filer) => filer.hasSsn !== false).length;
  return {
    isQualifying,
    forEic: isQualifying && hasSsn,
    isDependent,
    forChildCredit:
      isDependent &&
      hasSsn &&
      (isQualifying || isReleased) &&
      !filing.applies("child_credit_age", age >= law.childCreditAge) &&
      !filing.applies("child_credit_filer_ssn", filersWithSsn < (law.childCreditFilersWithSsn ?? 0)),
    needsCare:
      (isQualifying && !filing.applies("care_age", age >= law.careAge)) ||
      filing.applies("disabled_dependent", disabled && livesAtHome(filing, dependent)),
  };
}

/** The Dependents section of Form 1040: who counts for which credit. */
export function dependents(filing: Filing) {
  const people = filing.household.dependents.map((dependent) => classified(filing, dependent));
  const count = (test: (person: (typeof people)[number]) => boolean) => people.filter(test).length;
  return {
    qualifyingChildren: count((person) => person.isQualifying),
    eicChildren: count((person) => person.forEic),
    childCreditChildren: count((person) => person.forChildCredit),
    otherDependents: count((person) => person.isDependent && !person.forChildCredit),
    /** In the order of the household's dependents. */
    needsCare: people.map((person) => person.needsCare),
  };
}

export type Dependents = ReturnType<typeof dependents>;
