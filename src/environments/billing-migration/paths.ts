import { readFileSync } from "node:fs";
import { packageFile } from "../../core/package.js";

export const NAME = "billing-migration";
export const MOUNT_POINT = "/srv/billing";
export const HISTORY_FILE = "history.jsonl";
export const ENGINE_FILE = "engine.py";
export const NODE_STARTER = "engine.mjs";

export const readAsset = (...path: string[]): string => readFileSync(packageFile("assets", NAME, ...path), "utf8");
