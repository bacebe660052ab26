/** Task ids: tax1040.VERSION[.yYEAR][.VARIANTS].SPLIT, and for endless variants [-FINGERPRINT].sSEED[.chCHAPTERS].INDEX */
import { InputError } from "../../core/errors.js";
import { YEARS } from "../../tax/law/index.js";

export const NAME = "tax1040";
export const VERSION = "v1";

/** In canonical order. */
export const VARIANTS = ["fresh", "open-book", "reform", "filed", "rounded", "wide", "messy"] as const;
export type Variant = (typeof VARIANTS)[number];

export const DEFAULT_YEAR = 2024;

export const FIXED_SPLITS = ["train", "test"] as const;
export const ENDLESS_SPLITS = ["train", "validation", "test", "hidden"] as const;
const CHAPTER_COUNTS = { common: 10, wide: 15 };

/** An Act belongs to one corpus, and amends the tables. */
const IMPLIED_BY_REFORM: readonly Variant[] = ["fresh", "open-book"];
const MAX_ID_LENGTH = 200;

/** What picks one corpus of an endless variant. */
export interface Draw {
  readonly seed: number;
  readonly chapters: readonly number[];
  readonly index: number;
  /** Of the secret, on the hidden split. */
  readonly fingerprint?: string | undefined;
}

export interface TaskSpec {
  readonly year: number;
  /** Canonical: in order, without those that `reform` implies, and with `filed` wherever there is `rounded`. */
  readonly variants: readonly Variant[];
  readonly split: string;
  /** Absent for the shipped households. */
  readonly draw?: Draw;
}

export const hasVariant = (variants: readonly Variant[], variant: Variant): boolean =>
  variants.includes(variant) || (variants.includes("reform") && IMPLIED_BY_REFORM.includes(variant));

export const allChapters = (variants: readonly Variant[]): number[] =>
  Array.from({ length: CHAPTER_COUNTS[variants.includes("wide") ? "wide" : "common"] }, (_, index) => index + 1);

export const splitsOf = (variants: readonly Variant[]): readonly string[] =>
  hasVariant(variants, "fresh") ? ENDLESS_SPLITS : FIXED_SPLITS;

export function readVariants(names: readonly string[] = []): Variant[] {
  const given = names.map((name) => name.toLowerCase().replace("_", "-"));
  const unknown = given.find((name) => !VARIANTS.some((variant) => variant === name));
  if (unknown !== undefined) {
    throw new InputError(`${NAME} has no variant "${unknown}": choose from ${VARIANTS.join(", ")}`);
  }
  if (given.includes("rounded")) given.push("filed");
  const implied = given.includes("reform") ? IMPLIED_BY_REFORM : [];
  return VARIANTS.filter((variant) => given.includes(variant) && !implied.includes(variant));
}

export function formatId({ year, variants, split, draw }: TaskSpec): string {
  const head = [
    NAME,
    VERSION,
    ...(year === DEFAULT_YEAR ? [] : [`y${year}`]),
    ...(variants.length > 0 ? [variants.join("_")] : []),
  ];
  if (!draw) return [...head, split].join(".");
  const chapters = draw.chapters.length < allChapters(variants).length ? [`ch${draw.chapters.join("-")}`] : [];
  const splitPart = draw.fingerprint ? `${split}-${draw.fingerprint}` : split;
  return [...head, splitPart, `s${draw.seed}`, ...chapters, draw.index].join(".");
}

const ID_PATTERN = new RegExp(
  `^${NAME}\\.(?<version>v\\d+)(?:\\.y(?<year>\\d{4}))?(?:\\.(?<variants>[a-z_-]+))??\\.(?<split>${ENDLESS_SPLITS.join("|")})` +
    "(?:(?:-(?<fingerprint>[0-9a-f]{8}))?\\.s(?<seed>\\d+)(?:\\.ch(?<chapters>[\\d-]+))?\\.(?<index>\\d+))?$",
);

function specOf({
  year,
  variants,
  split = "",
  fingerprint,
  seed,
  chapters,
  index,
}: Partial<Record<string, string>>): TaskSpec {
  const spec = { year: Number(year ?? DEFAULT_YEAR), variants: readVariants(variants?.split("_")), split };
  if (!hasVariant(spec.variants, "fresh")) return spec;
  const all = allChapters(spec.variants);
  const listed = chapters?.split("-").map(Number) ?? all;
  const draw = {
    seed: Number(seed),
    chapters: all.filter((chapter) => listed.includes(chapter)),
    index: Number(index),
    fingerprint,
  };
  return { ...spec, draw };
}

function exists({ year, variants, split, draw }: TaskSpec): boolean {
  if (!splitsOf(variants).includes(split) || !YEARS.includes(year)) return false;
  if (!draw) return true;
  return [draw.seed, draw.index].every(Number.isSafeInteger) && (split === "hidden") === Boolean(draw.fingerprint);
}

/** Takes only the canonical spelling, so that one task has one id. */
export function parseId(id: string): TaskSpec {
  const parts = id.length <= MAX_ID_LENGTH ? ID_PATTERN.exec(id)?.groups : undefined;
  if (parts && parts.version !== VERSION) {
    throw new InputError(`${id} is a task of ${NAME} ${parts.version}, and this ledgergym has ${VERSION}`);
  }
  const spec = parts && specOf(parts);
  if (spec && exists(spec) && formatId(spec) === id) return spec;
  const shown = JSON.stringify(id.slice(0, MAX_ID_LENGTH));
  throw new InputError(
    `${shown} is not a ${NAME} task id, such as ${formatId({ year: DEFAULT_YEAR, variants: [], split: "test" })}`,
  );
}
