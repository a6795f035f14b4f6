# shellcheck shell=bash
# Moves a test to a folder of its own, and starts daemons that end with it.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# start_demo TACTUS [FLAG...] sets $server.
start_demo() {
  local output
  exec {output}< <(exec "$1" demo --device null --port 0 --exit-with-parent "${@:2}")
  server=$(sed -n '/listening on /{s/.*listening on \([^ ]*\).*/\1/p;q}' <&"$output")
  [[ -n $server ]]
}
