"""Prints the rows of each exported file as Hugging Face `datasets` loads them, one file a line."""

import json
import sys

from datasets import load_dataset  # type: ignore[import-not-found,import-untyped,unused-ignore]

for path in sys.argv[1:]:
    builder = "parquet" if path.endswith(".parquet") else "json"
    print(json.dumps(list(load_dataset(builder, data_files=path, split="train"))))
