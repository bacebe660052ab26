import { required } from "../../core/errors.js";
import { excess } from "../amount.js";
import type { FilingStatus } from "../household/index.js";
import type { Act, Amendment } from "./act.js";
import { AMENDABLE, type AmendableId, type Wording } from "./amendable.js";
import { formatDollars, formatPercentage } from "./format.js";
import type { Law } from "./index.js";

const FILERS: Readonly<Record<FilingStatus, string>> = {
  single: "a single filer",
  joint: "a joint return",
  separate: "a separate return",
  head: "a head of household",
  surviving: "a surviving spouse",
};

const generalRules = (year: number) => [
  `This Act is fictitious. It applies to tax year ${year}, and to every return in this task.`,
  `It amends the law as it really stood for ${year}, after adjustment for inflation. An increase or a reduction is from that figure.`,
  "A figure that it does not name stays as it was, even where real law derives that figure from one that it amends. A table or worksheet that prints an amended figure, or is computed from one, follows it.",
  "Brackets are numbered from 1, lowest first. Each starts where the one below it ends.",
];

function subjectOf({ provision, status, entry = 0 }: Amendment): string {
  const { subject }: Wording = AMENDABLE[provision];
  const words = typeof subject === "string" ? subject.replace("#", String(entry + 1)) : subject[entry];
  return `The ${required(words, "subject of an amendment")}${status ? ` for ${FILERS[status]}` : ""}`;
}

function predicateOf({ provision, from, to, wording }: Amendment, law: Law): string {
  const isRate = law[provision].unit === "percent";
  if (wording === "figure") return `is ${isRate ? `${formatPercentage(to)} percent` : formatDollars(to)}`;
  const [verb, size] = to.exceeds(from) ? ["increased", excess(to, from)] : ["reduced", excess(from, to)];
  const points = formatPercentage(size);
  return `is ${verb} by ${isRate ? `${points} percentage point${points === "1" ? "" : "s"}` : formatDollars(size)}`;
}

const lettered = (sentences: readonly string[]): string =>
  sentences.map((sentence, index) => `(${String.fromCharCode("a".charCodeAt(0) + index)}) ${sentence}`).join("\n\n");

function sectionOn(
  provision: AmendableId,
  amendments: readonly Amendment[],
  law: Law,
): { heading: string; body: string } {
  const { heading, note }: Wording = AMENDABLE[provision];
  const [section] = law[provision].cite.split(";");
  const sentences = amendments.map((amendment) => `${subjectOf(amendment)} ${predicateOf(amendment, law)}.`);
  return { heading, body: [`For purposes of ${section}:`, lettered(sentences), ...(note ? [note] : [])].join("\n\n") };
}

/** The Act that amends `law`, as Markdown. Each amendment is one lettered sentence, on one line, in fixed words. */
export function renderStatute({ title, amendments }: Act, law: Law): string {
  const amending = (Object.keys(AMENDABLE) as AmendableId[]).flatMap((provision) => {
    const own = amendments.filter((amendment) => amendment.provision === provision);
    return own.length > 0 ? [sectionOn(provision, own, law)] : [];
  });
  const sections = [{ heading: "General rules", body: lettered(generalRules(law.year)) }, ...amending];
  const text = sections.map(({ heading, body }, index) => `## Sec. ${index + 1}. ${heading}\n\n${body}\n`);
  return [`# ${title}\n`, ...text].join("\n");
}
