#!/usr/bin/env bash
# Unpacks Debian's arm64 libraries into the cache folder, unless they are there, and prints where.
# They are of this machine's release, as its cross-compiler is. It needs no root, and this machine's dpkg is left alone.
# shellcheck source=tools/packages.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../packages.sh"

packages=(libjack-jackd2-dev "${test_libraries[@]}")
for package in "${build_packages[@]}"; do
  if [[ $package == *-dev ]]; then packages+=("$package"); fi
done
# shellcheck disable=SC2016 # apt expands these.
sources=$(apt-get indextargets --format 'deb [arch=arm64] $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u)
[[ $sources ]] || fail "apt knows none of Debian's archives: on Debian, run sudo apt-get update"
sysroot=${XDG_CACHE_HOME:-$HOME/.cache}/tactus/arm/sysroot-$(cksum <<<"$sources ${packages[*]}" | cut -d ' ' -f 1)
work=$sysroot.new

fetch() {
  mkdir -p "$work"/apt/{lists,archives}/partial
  echo "$sources" >"$work/apt/sources.list"
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "APT::Sandbox::User=$(id -un)"
    -o "Dir::Etc::SourceList=$work/apt/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State=$work/apt"
    -o Dir::State::status=/dev/null -o "Dir::Cache=$work/apt" -o Debug::NoLocking=true)
  "${apt[@]}" update --error-on=any
  "${apt[@]}" install -y --download-only --no-install-recommends "${packages[@]}" libstdc++6
}

# unpack DEB also records the package as dpkg would, from which dpkg-shlibdeps finds a program's dependencies.
unpack() {
  local name record
  name=$(dpkg-deb --field "$1" Package)
  dpkg-deb --fsys-tarfile "$1" | tar -C "$work" --keep-directory-symlink --no-same-owner -xv |
    sed -nE "s|^\./(usr/)?(lib/.*\.so\..*)|$sysroot/usr/\2|p" >"$work/dpkg/info/$name.list"
  dpkg-deb --control "$1" "$work/apt/$name"
  for record in "$work/apt/$name"/{shlibs,symbols}; do
    if [[ -f $record ]]; then mv "$record" "$work/dpkg/info/$name.${record##*/}"; fi
  done
  {
    grep -E '^(Package|Version|Architecture|Maintainer|Description):' "$work/apt/$name/control"
    printf 'Status: install ok installed\n\n'
  } >>"$work/dpkg/status"
}

make_sysroot() {
  local deb link
  say "fetching Debian's libraries for 64-bit ARM into $sysroot"
  rm -rf "$work"
  fetch </dev/null >&2 || fail "apt could not fetch the arm64 packages"
  mkdir -p "$work"/{usr/lib,dpkg/info}
  ln -s usr/lib "$work/lib"
  for deb in "$work"/apt/archives/*.deb; do unpack "$deb"; done
  # An absolute link would lead to this machine's own files.
  find "$work/usr/lib" -lname '/*' -print0 | while IFS= read -rd '' link; do
    ln -sfnr "$work$(readlink "$link")" "$link"
  done
  rm -r "$work/apt"
  mv "$work" "$sysroot"
}

if [[ ! -d $sysroot ]]; then
  mkdir -p "${sysroot%/*}"
  exec 9<"${sysroot%/*}"
  flock 9
  [[ -d $sysroot ]] || make_sysroot
fi
echo "$sysroot"
