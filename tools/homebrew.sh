# shellcheck shell=bash
# What `./run` installs on macOS. packages.sh reads this there, in the system's bash 3.2.
# shellcheck disable=SC2154 # packages.sh sets `root`.

formulae=(
  cmake ninja pkgconf portaudio aubio boost libsndfile libsoxr cli11 tomlplusplus nlohmann-json fmt libsodium eigen
  rtmidi ffmpeg uchardet libltc rubberband
)
link_version=3.1.3
link_sha256=b0eba86d40a46b01ab821cdfb53041bfc693f0266538ea8163f1cea7ac42f476

# Before version 26, Apple's C++ library has no std::jthread.
check_xcode() {
  local version
  version=$(xcrun --show-sdk-version 2>/dev/null) || fail "Apple's compiler is missing: run xcode-select --install"
  ((${version%%.*} >= 26)) ||
    fail "the build needs Apple's command line tools 26 or later, and these are $version: update them in System Settings"
}

# install_formulae PREFIX
install_formulae() {
  local formula missing=() versions noted=$root/build/formulae.txt
  for formula in "${formulae[@]}"; do [[ -d $1/opt/$formula ]] || missing+=("$formula"); done
  if ((${#missing[@]})); then
    say "installing ${missing[*]}"
    brew install --formula "${missing[@]}" </dev/null >&2 || fail "Homebrew could not install ${missing[*]}"
  fi
  # CMake remembers the folder of each version, which an upgrade removes.
  versions=$(cd "$1/opt" && readlink "${formulae[@]}")
  if [[ $versions != "$(cat "$noted" 2>/dev/null)" ]]; then
    rm -f "$root/build/CMakeCache.txt"
    printf '%s\n' "$versions" >"$noted"
  fi
}

# fetch_link FOLDER. Homebrew has no Ableton Link, which is only headers.
fetch_link() {
  [[ ! -d $1 ]] || return 0
  local address=https://github.com/Ableton/link/archive/refs/tags/Link-$link_version.tar.gz work=$1.parts
  say "fetching Ableton Link $link_version"
  rm -rf "$work"
  mkdir -p "$work/link"
  curl --fail --silent --show-error --location --output "$work/link.tar.gz" "$address" </dev/null ||
    fail "could not fetch $address; unpack it as $1 yourself"
  [[ $(shasum -a 256 <"$work/link.tar.gz") == "$link_sha256 "* ]] || fail "$address does not have the expected checksum"
  tar -xzf "$work/link.tar.gz" -C "$work/link" --strip-components 1
  # The archive lacks Link's own Asio, and the build gives it Boost's.
  echo 'add_library(AsioStandalone::AsioStandalone IMPORTED INTERFACE)' >"$work/link/cmake_include/AsioStandaloneConfig.cmake"
  mv "$work/link" "$1"
  rm -r "$work"
}

install_from_homebrew() {
  command -v brew >/dev/null || fail "there is no Homebrew here: install it from https://brew.sh, and put brew on the PATH"
  check_xcode
  local prefix link=$root/build/link-$link_version
  prefix=$(brew --prefix)
  mkdir -p "$root/build"
  install_formulae "$prefix"
  fetch_link "$link"
  export CMAKE_PREFIX_PATH=$prefix:$link${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
}
