#!/usr/bin/env bash
# Exports two tasks, and has Harbor's oracle agent play them. For a model, pass: --agent terminus-2 --model NAME
set -euo pipefail

ledgergym tasks "${ENV:-proration-bench}" -n 2 --format harbor --out tasks ${BASE_IMAGE:+--base-image "$BASE_IMAGE"}
HARBOR_TELEMETRY=off harbor run --path tasks --env podman --agent oracle --jobs-dir jobs "$@"
