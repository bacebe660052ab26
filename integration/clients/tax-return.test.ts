import { testEveryClient } from "./same-score.js";

testEveryClient({ env: "tax-return", policy: "standard-deduction", size: 6, levels: [1] });
