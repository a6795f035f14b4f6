# shellcheck shell=bash
# What the two scripts here share.
# shellcheck source=tools/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/packages.sh"

# copy_source FOLDER copies the checkout as it stands, without what was built or fetched.
copy_source() {
  mkdir -p "$1"
  tar -C "$root" --exclude='./build*' --exclude=.git --exclude=node_modules --exclude=.cache \
    --exclude=.mypy_cache --exclude=__pycache__ -c . | tar -C "$1" --no-same-owner -x
}

build_all() {
  install_build_packages
  configure "$root/build"
  build "$root/build" all
}

# make_deb FOLDER makes FOLDER/tactus.deb.
make_deb() {
  install_packages dpkg-dev file
  alone build_all
  cpack --config "$root/build/CPackConfig.cmake" -B "$1/cpack" >/dev/null
  mv "$1"/cpack/tactus_*.deb "$1/tactus.deb"
}

# await_daemon LOG ID waits until that process has written its address to LOG, and prints the address.
await_daemon() {
  until grep -sm 1 -oP 'listening on \K\S+' "$1"; do
    kill -0 "$2" 2>/dev/null || fail "the daemon did not start"
    sleep 0.2
  done
}

# play_demo LOG COMMAND... starts the demo, and waits for any bar after its first and a clean end.
play_demo() {
  local id
  # The child opens LOG in its own time, and until then an earlier run's lines would be read.
  : >"$1"
  "${@:2}" >"$1" &
  id=$!
  await_daemon "$1" "$id" >/dev/null
  timeout 60 grep -qE '\bbar [1-9]' <(tail --pid "$id" -n +1 -f "$1") || {
    kill "$id"
    fail "the demo did not play"
  }
  kill "$id"
  wait "$id" || fail "the demo did not end with status 0"
}

# Prints a line whenever the machine keeps it waiting for long enough to lose the daemon a tick.
report_stalls() {
  local before now=${EPOCHREALTIME/[.,]/}
  while sleep 0.02; do
    before=$now now=${EPOCHREALTIME/[.,]/}
    if ((now - before > 70000)); then echo "$(((now - before) / 1000 - 20)) ms"; fi
  done
}

# check_demo LOG COMMAND... requires the demo's second bar. Only a take with a measured stall is taken again.
check_demo() {
  local watch
  for _ in {1..5}; do
    report_stalls >"$1.stalls" 2>&1 &
    watch=$!
    (
      trap 'kill "$watch"' EXIT
      play_demo "$@"
    ) || exit
    if grep -qE '\bbar 1\b' "$1"; then return; fi
    [[ -s $1.stalls ]] || break
  done
  fail "the demo never showed bar 1"
}
