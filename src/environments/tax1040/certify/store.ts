import { accessSync, constants, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../../../core/errors.js";
import type { Certificate } from "../../../tax/certify/certificate.js";
import { packetsOf, writeCorpus } from "../corpus/build.js";
import { reading, UNCERTIFIED } from "../corpus/manifest.js";
import { hasVariant } from "../task-id.js";
import type { Certified } from "./index.js";

const CERTIFICATE_FILE = "certification.json";

/** Call it before the engines run, so that a bad path does not cost their work. */
export function prepareFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new InputError(`cannot write to ${folder}: ${messageOf(error)}`);
  }
}

export function storeCertificate(folder: string, certificate: Certificate): void {
  prepareFolder(folder);
  writeFileSync(join(folder, CERTIFICATE_FILE), `${JSON.stringify(certificate, null, 2)}\n`);
}

export const readCertificate = (folder: string): Certificate => reading(folder, CERTIFICATE_FILE, JSON.parse);

/** The manifest names the outside engines only if they agreed with these very keys, which rules out filed ones. */
export function storeCorpus(folder: string, { recipe, drawn, certificate }: Certified): void {
  if (hasVariant(recipe.variants, "filed")) writeCorpus(folder, recipe, packetsOf(recipe), UNCERTIFIED);
  else writeCorpus(folder, recipe, drawn, { engines: certificate.engines, drops: certificate.disagreements });
}
