"""One pass of Tax-Calculator over ready-made records. Prints each line's values."""

import json

import pandas  # type: ignore[import-not-found,import-untyped,unused-ignore]
import tax_calculator

calculator = tax_calculator.calculator_for(pandas.read_csv("records.csv"), 2024, {})
calculator.calc_all()
print(json.dumps({line: values.tolist() for line, values in tax_calculator.computed_lines(calculator.array).items()}))
