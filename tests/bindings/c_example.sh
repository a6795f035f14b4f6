#!/usr/bin/env bash
# c_example.sh TACTUS EXAMPLE: strikes Enter until the example has judged a hit and moved on the beat.
# shellcheck source=tests/bindings/support.sh
source "$(dirname "$(readlink -f "$0")")/support.sh"
start_demo "$1" --loop
"$1" ctl --server "$server" seek 24

has_played() {
  grep -qE 'perfect|great|good' screen && grep -qE ' O *\|' screen && grep -qE 'O    \| +\*' screen
}
strike() {
  for _ in {1..400}; do
    if has_played; then return; fi
    echo
    sleep 0.17
  done
}
touch screen
strike | "$2" "$server" 2>screen
has_played
