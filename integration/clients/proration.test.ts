import { describe } from "vitest";
import { testEveryClient } from "./same-score.js";

const tasks = { env: "proration-bench", size: 4 };

describe("a right policy", () => testEveryClient({ ...tasks, policy: "oracle" }));
describe("a wrong policy", () => testEveryClient({ ...tasks, policy: "bug:day-short" }));
describe("a variant", () => testEveryClient({ ...tasks, policy: "bug:day-short", variants: ["policies"] }));
