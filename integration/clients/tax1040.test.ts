import { describe } from "vitest";
import { testEveryClient } from "./same-score.js";

const tasks = { env: "tax1040", size: 1 };

describe("a right policy", () => testEveryClient({ ...tasks, policy: "oracle" }));
describe("a wrong policy", () => testEveryClient({ ...tasks, policy: "copy-boxes" }));
// reform brings fresh and open-book with it.
describe("every variant at once", () =>
  testEveryClient({ ...tasks, policy: "copy-boxes", variants: ["reform", "filed", "messy"], chapters: [1, 2] }));
