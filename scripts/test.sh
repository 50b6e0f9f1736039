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
# The race detector leaves these out, since it would slow or falsify them.
run slow -run '^Test(RecallIn|WholeStation|LongPathsFill)' ./memory ./agent/tools/station ./agent/tools/scene

export GORACE="log_path=$work/race"
run arithmetic -race ./ps/geom ./ps/mesh ./ps/kin
# That arithmetic is most of the time of the other tests, as SQLite's translated C and the SDK's
# generated types are of the build. Leave nothing else unwatched: the linker may take its copy of
# a generic, and races are then misreported.
unwatched=()
for package in modernc.org/sqlite/lib txagent/ps/geom txagent/ps/mesh txagent/ps/kin; do
  unwatched+=("-gcflags=$package=-race=false")
done
mapfile -t others < <(go list ./... | grep -vE '^txagent/ps/(geom|mesh|kin)$')
run all -timeout 30m -race "${unwatched[@]}" -gcflags='github.com/openai/...=-N -l -dwarf=false' "${others[@]}"
