#!/usr/bin/env bash
# Runs every test, with the race detector where there is a C compiler for it. It fetches what
# needs no root, and ends with one line for each reason why tests were skipped.
set -euo pipefail
cd "$(dirname "$0")/.."

for folder in webui server/e2e/testdata/mcp-client; do
  if [ ! -e "$folder/node_modules" ] && command -v npm >/dev/null; then
    (cd "$folder" && npm ci --no-audit --no-fund) || echo "npm ci failed in $folder, so the tests that need it will be skipped."
  fi
done

work=$(mktemp -d)
# Races are printed last, since the summary drops a report that falls between parallel tests.
finish() {
  find "$work" -name 'race*' -exec cat {} +
  find "$work" -name '*.json' -exec cat {} + | go run ./scripts/skips
  rm -r "$work"
}
trap finish EXIT
run() { # the linter runs vet
  go run gotest.tools/gotestsum@v1.13.0 --format pkgname --hide-summary=skipped --jsonfile "$work/$1.json" -- -vet=off "${@:2}"
}

if [ "$(go env CGO_ENABLED)" != 1 ]; then
  echo "No C compiler, so the race detector is off."
  run all -timeout 20m ./...
  exit
fi
# These are too slow under the race detector, which leaves them out.
run slow -run '^Test(RecallIn|WholeStation)' ./memory ./agent/tools/station

export GORACE="log_path=$work/race"
# SQLite's translated C and the SDK's generated types are most of the time of this build. Leave
# nothing else unwatched: the linker may take its copy of a generic, and races are then misreported.
run all -timeout 20m -race -gcflags='modernc.org/sqlite/lib=-race=false' -gcflags='github.com/openai/...=-N -l -dwarf=false' ./...
