#!/usr/bin/env bash
# help.sh TACTUS DOCS: every --help has an example that parses, and the help and the manual name the same things.
set -euo pipefail
tactus=$1 docs=$2 status=0

wrong() {
  echo "$*" >&2
  status=1
}

# An unknown flag is reported only once all else has parsed, and keeps the command from running.
check_example() {
  local example words said
  example=$("$tactus" "$@" --help | sed -n 's/^Example: tactus //p')
  [[ $example && $example == "$*"* ]] || wrong "tactus $* --help has no example of its own"
  read -ra words <<<"${example%% >*}"
  said=$("$tactus" "${words[@]}" --unknown 2>&1) || true
  [[ $said == *"argument was not expected: --unknown" ]] || wrong "tactus $example: $said"
}

mapfile -t commands < <("$tactus" --help | sed -nE 's/^  ([a-z]+) .*/\1/p')
((${#commands[@]} >= 14)) || wrong "only these commands were found: ${commands[*]}"
check_example
for command in "${commands[@]}"; do
  check_example "$command"
  grep -q "\`tactus $command" "$docs/commands.md" || wrong "commands.md lacks tactus $command"
done

# Prints the first word of each quotation in the first column of the table whose heading starts with $1.
verbs_in() {
  # shellcheck disable=SC2016 # These are Markdown's quotes.
  sed -n "/^| $1 |/,/^\$/p" "$docs/$2" | tail -n +3 | sed 's/\\|//g' | cut -d '|' -f 2 |
    grep -oE '`[^`]+`' | grep -oE '^`[a-z-]+' | tr -d '`'
}
in_help=$("$tactus" ctl --help | sed -nE 's/^  ([a-z][a-z-]*(, [a-z]+)*) .*/\1/p' | tr -s ', ' '\n' | sort -u)
in_manual=$({ echo daemons && verbs_in Verb commands.md && verbs_in Verb listening.md && verbs_in '.tactus ctl.' outputs.md; } | sort -u)
diff <(echo "$in_help") <(echo "$in_manual") >&2 || wrong "ctl --help (<) and the manual (>) list different verbs"
[[ $("$tactus" ctl help) == "$("$tactus" ctl --help)" ]] || wrong "ctl help is not ctl --help"
[[ $("$tactus" ctl 2>&1) == *"ctl --help"* ]] || wrong "ctl with no verb does not say where the verbs are"
exit "$status"
