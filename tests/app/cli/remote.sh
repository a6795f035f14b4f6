#!/usr/bin/env bash
# remote.sh TACTUS: ctl and watch say what to do about a daemon on another address. 77 means skipped.
set -euo pipefail
tactus=$1
if (($# == 1)); then
  unshare --map-root-user --net true || exit 77
  exec unshare --map-root-user --net bash "$0" "$tactus" inside
fi
PATH=$PATH:/usr/sbin
unset TACTUS_KEY
ip link set lo up
ip address add 192.0.2.1/32 dev lo

# says TEXT ARGUMENT...
says() {
  local said
  said=$("$tactus" "${@:2}" --server 192.0.2.1 2>&1) || [[ $said != *"$1"* ]] || return 0
  echo "tactus ${*:2} said: $said" >&2
  return 1
}

says '--bind 0.0.0.0' watch --duration 0.1
says '--bind 0.0.0.0' ctl status
coproc daemon { exec "$tactus" serve --device null --bind 0.0.0.0 --config <(echo 'network.key = "twelve letters"') --exit-with-parent; }
read -r _ <&"${daemon[0]}"
says --key-file ctl play
