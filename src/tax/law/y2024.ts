import { CREDITS } from "./2024/credits.js";
import { DEDUCTIONS } from "./2024/deductions.js";
import { INCOME } from "./2024/income.js";
import { TAXES } from "./2024/taxes.js";
import { WIDE } from "./2024/wide.js";

export const LAW_2024 = { year: 2024, ...INCOME, ...DEDUCTIONS, ...TAXES, ...CREDITS, ...WIDE };
