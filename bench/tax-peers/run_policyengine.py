"""PolicyEngine-US over ready-made situations, a batch at a time. Prints each line's values."""

import json

import policyengine

lines: dict[str, list[float]] = {}
with open("situations.jsonl") as situations:
    for situation in situations:
        for line, values in policyengine.simulate(json.loads(situation), 2024).items():
            lines.setdefault(line, []).extend(values.tolist())
print(json.dumps(lines))
