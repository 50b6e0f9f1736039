#!/usr/bin/env bash
# Runs the benchmarks behind docs/dev/performance.md. Use a quiet machine; the plugin's need Mono.
set -euo pipefail
cd "$(dirname "$0")/.."
go test -vet=off -timeout 1h -p 1 -run '^$' -bench "${1:-.}" ./... |
  grep -E '^(Benchmark|FAIL|---)'
