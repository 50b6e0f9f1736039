#!/usr/bin/env bash
# Repeats the figures of docs/dev/reliability.md, on Linux.
# Usage: scripts/reliability.sh [kills] [soak] [fuzz]   (default: all three)
set -euo pipefail
cd "$(dirname "$0")/.."
: "${SEED:=1}" "${KILLS:=1000}" "${SOAK:=10m}" "${FUZZ:=30s}"

kills() {
  go test ./server/e2e -run '^TestKillsLoseNothing$' -v -count 1 -timeout 0 -kills "$KILLS" -kill-seed "$SEED" | grep -v '^=== '
}

soak() {
  go test ./scripts/soak -race -v -count 1 -timeout 0 -soak "$SOAK" -seed "$SEED"
}

# Go fuzzes one target at a time. It saves a failing input under testdata/fuzz, where it is a test.
fuzz() {
  local file target failed=0
  while IFS=: read -r file target; do
    echo "-- ${target#func } in $(dirname "$file")"
    go test "./$(dirname "$file")" -run '^$' -fuzz "^${target#func }\$" -fuzztime "$FUZZ" -fuzzminimizetime 20x -parallel 1 | tail -n 12 || failed=1
  done < <(git grep --untracked -o '^func Fuzz[A-Za-z]*' -- '*_test.go')
  return "$failed"
}

[ $# -gt 0 ] || set -- kills soak fuzz
for part in "$@"; do
  case "$part" in
    kills | soak | fuzz) echo "== $part" && "$part" ;;
    *) echo "Usage: $0 [kills] [soak] [fuzz]" >&2 && exit 2 ;;
  esac
done
