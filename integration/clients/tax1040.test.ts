import { describe } from "vitest";
import { testEveryClient } from "./same-score.js";

const tasks = { env: "tax1040", size: 1 };

describe("a right policy", () => testEveryClient({ ...tasks, policy: "oracle" }));
describe("a wrong policy", () => testEveryClient({ ...tasks, policy: "copy-boxes" }));
describe("a variant", () => testEveryClient({ ...tasks, policy: "copy-boxes", variant: "fresh" }));
