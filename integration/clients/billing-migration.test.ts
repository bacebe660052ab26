import { testEveryClient } from "./same-score.js";

testEveryClient({ env: "billing-migration", policy: "half", size: 1, levels: [2] });
