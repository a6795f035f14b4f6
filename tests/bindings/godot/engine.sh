# shellcheck shell=bash
# The real Godot 4. Debian 12 has none, so that of Debian's next release is unpacked in the user's cache folder.
# shellcheck source=tools/build/debian_sources.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../tools/build/debian_sources.sh"

godot_tree=${XDG_CACHE_HOME:-$HOME/.cache}/tactus/godot

fetch_godot() {
  # It draws with this machine's Mesa.
  WITH_DEPENDENCIES='^(libllvm|libz3|mesa-|libgbm|libdrm)' unpack_binaries forky "$1" godot godot-template-release
  # Godot finds its own program through the kernel, so the loader cannot be named on the command line.
  local libraries=$1/usr/lib/x86_64-linux-gnu program
  for program in "$1"/usr/bin/godot{,-template-release}; do
    patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" "$program"
  done
  for program in "$1"/usr/bin/godot{,-template-release} "$libraries/libpulse.so.0"; do
    patchelf --force-rpath --set-rpath "$libraries:$libraries/pulseaudio" "$program"
  done
}

# Sets TACTUS_GODOT and TACTUS_GODOT_TEMPLATE, unless the first names a Godot already. False if there is none.
find_godot() {
  [[ -z ${TACTUS_GODOT:-} ]] || return 0
  if [[ $(uname -m) != x86_64 ]] || ! grep -qsx 'ID=debian' /etc/os-release; then
    say "the tests in Godot are left out: name Godot 4 in TACTUS_GODOT, and its export template in TACTUS_GODOT_TEMPLATE"
    return 1
  fi
  install_packages patchelf
  once "$godot_tree" fetch_godot
  export TACTUS_GODOT=$godot_tree/usr/bin/godot TACTUS_GODOT_TEMPLATE=$godot_tree/usr/bin/godot-template-release
}

# keep_godot_in FOLDER has Godot leave its settings and caches there. Call it after `find_godot`.
keep_godot_in() { export HOME=$1 XDG_{CONFIG,DATA,CACHE}_HOME="$1" GODOT_SILENCE_ROOT_WARNING=1; }
