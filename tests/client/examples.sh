#!/usr/bin/env bash
# Runs the two examples against the real daemon, on its silent clock.
set -euo pipefail
tactus=$1 game_loop=$2 own_daemon=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The daemon holds this pipe as its standard error, so the capture ends only when it has followed its parent.
heard=$("$own_daemon" "$tactus" --device null 2>&1) || { echo "$heard"; exit 1; }
diff <(grep -E "^(beat|cue) " <<<"$heard") <(printf '%s\n' 'beat 0' 'cue section' 'beat '{1..7})

exec {daemon}< <(exec "$tactus" demo --device null --port 0 --exit-with-parent --loop)
server=$(sed -n '/listening on /{s/.*listening on \([^ ]*\).*/\1/p;q}' <&"$daemon")
"$tactus" ctl --server "$server" seek 24

# Strikes every key until one strike has earned points.
screen=$scratch/screen
touch "$screen"
scored=' [1-9][0-9]* (marvelous|perfect|great)'
strike() {
  for _ in {1..200}; do
    if grep -qE "$scored" "$screen"; then return; fi
    printf dfjk
    sleep 0.29
  done
}
strike | "$game_loop" "$server" >"$screen"
grep -qE "$scored" "$screen"
grep -qE '[|#] +[DFJK] ' "$screen"
