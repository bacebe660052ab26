export const FILING_STATUSES = ["single", "joint", "separate", "head", "surviving"] as const;
export type FilingStatus = (typeof FILING_STATUSES)[number];

/** Only a joint return has a spouse. */
export const OWNERS = ["taxpayer", "spouse"] as const;
export type Owner = (typeof OWNERS)[number];

/** One of the filers, or an index into the household's dependents. */
export type Member = Owner | number;

export interface Filer {
  /** At the end of the tax year. */
  readonly age: number;
  readonly blind: boolean;
  readonly fullTimeStudent: boolean;
}

export const RELATIONSHIPS = ["child", "grandchild", "sibling", "parent", "other"] as const;
export type Relationship = (typeof RELATIONSHIPS)[number];

/** Someone the filers may claim. Which credits that brings follows from these facts. */
export interface Dependent {
  /** At the end of the tax year. */
  readonly age: number;
  readonly relationship: Relationship;
  readonly monthsInHome: number;
  readonly fullTimeStudent: boolean;
  /** Permanently and totally, and so unable to care for themselves. */
  readonly disabled: boolean;
  /** False for a dependent with an ITIN. */
  readonly hasSsn: boolean;
}
