# shellcheck shell=bash
# The Debian and Ubuntu packages that Tactus needs, and the steps that run, tests/run and .ci/run share.
# Everything here writes to standard error and leaves standard input alone: both are the program's.
# What `./run` calls must work in macOS's bash 3.2, with none of GNU's tools.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || sysctl -n hw.ncpu)}
# What goes before a command that needs root.
as_root=()
((EUID == 0)) || as_root=(sudo)

build_packages=(
  g++ cmake ninja-build pkg-config portaudio19-dev libaubio-dev libboost-dev libsndfile1-dev
  libsoxr-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev libfmt-dev libsodium-dev libeigen3-dev
  librtmidi-dev ableton-link-dev libasound2-dev libpulse-dev libavformat-dev libavcodec-dev libavutil-dev
  libuchardet-dev zlib1g-dev libltc-dev librubberband-dev
)
test_libraries=(catch2 librapidcheck-dev liblo-dev libzip-dev)
test_packages=(
  "${test_libraries[@]}" liblo-tools pulseaudio pulseaudio-utils libasound2-plugins iproute2
  qlcplus ola python3-zeroconf puredata-core python3 lld ffmpeg lame
  mono-mcs luajit love xvfb xauth libgl1-mesa-dri
)

say() { printf 'tactus: %s\n' "$*" >&2; }
fail() {
  say "$@"
  exit 1
}

# Whether a package is installed, or provided by one that is.
has_package() {
  if [[ -z ${installed_packages:-} ]]; then
    installed_packages=" $(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' 2>/dev/null |
      sed -n 's/^installed //p' | tr ',\n' '  ') "
  fi
  [[ $installed_packages == *" $1 "* ]]
}

install_packages() {
  local package missing=()
  for package; do has_package "$package" || missing+=("$package"); done
  ((${#missing[@]})) || return 0
  if ! command -v apt-get >/dev/null; then
    [[ -d $root/build ]] || say "there is no apt here; the build needs your system's ${missing[*]}"
    return 0
  fi
  # Left to itself, apt gives PortAudio JACK 1, which displaces the JACK 2 that most systems have.
  if [[ " ${missing[*]} " =~ \ (portaudio19|librtmidi)-dev\  ]] && ! has_package libjack0; then
    missing+=(libjack-jackd2-dev)
  fi
  if ((${#as_root[@]})); then
    command -v sudo >/dev/null || fail "there is no sudo here; as root, run: apt-get install ${missing[*]}"
  fi
  say "installing ${missing[*]}"
  # jackd2 and tzdata would otherwise stop to ask a question.
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  "${apt[@]}" update </dev/null >&2 || say "some package lists could not be updated"
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2 ||
    fail "apt could not install ${missing[*]}"
  installed_packages=
}

install_build_packages() {
  if [[ $(uname) == Darwin ]]; then
    # shellcheck source=tools/homebrew.sh
    source "$root/tools/homebrew.sh"
    install_from_homebrew
  else
    install_packages "${build_packages[@]}"
  fi
}

install_test_packages() {
  local jack=(jackd2 libjack-jackd2-dev)
  if has_package jackd1; then jack=(libjack-dev); fi
  install_packages "${build_packages[@]}" "${test_packages[@]}" "${jack[@]}"
  # From Debian 13 on, JACK's tools have a package of their own.
  command -v jack_wait >/dev/null || install_packages jack-example-tools
}

# Node and the tools that check JavaScript. Only tests need them.
install_node_packages() {
  local missing=() installed=$root/node_modules/.installed-lock.json
  command -v node >/dev/null || missing+=(nodejs)
  command -v npm >/dev/null || missing+=(npm)
  install_packages "${missing[@]}"
  if cmp -s "$root/package-lock.json" "$installed"; then return 0; fi
  say "installing the npm packages that the tests need"
  (cd "$root" && npm ci --ignore-scripts) </dev/null >&2 || fail "npm could not install them"
  cp "$root/package-lock.json" "$installed"
}

# need_browser NAME VARIABLE PACKAGE OTHER_PROGRAM
# Ubuntu's browsers are snaps, which apt cannot install in a container and which are not ours to choose.
need_browser() {
  if command -v "${!2:-$3}" "$4" >/dev/null; then return 0; fi
  if grep -qsx 'ID=debian' /etc/os-release; then
    install_packages "$3"
  else
    say "the tests in $1 are left out: install it, or name it in $2"
  fi
}

install_browser() {
  need_browser "Chromium or Chrome" TACTUS_CHROMIUM chromium google-chrome
  need_browser Firefox TACTUS_FIREFOX firefox-esr firefox
}

is_configured() {
  [[ -f $1/build.ninja || -f $1/Makefile ]] && grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$1/CMakeCache.txt"
}

# configure FOLDER [CMAKE_ARGUMENT...]. TACTUS_WERROR=ON makes warnings errors, and TACTUS_UNITY=ON groups the sources.
configure() {
  local folder=$1 output
  shift
  if ! is_configured "$folder"; then
    # What a failed attempt or a moved checkout left behind would stop CMake.
    rm -rf "$folder/CMakeCache.txt" "$folder/CMakeFiles" "$folder/Makefile"
    set -- -G Ninja "$@"
  fi
  if [[ ${TACTUS_WERROR:-} ]]; then set -- "-DTACTUS_WERROR=$TACTUS_WERROR" "$@"; fi
  if [[ ${TACTUS_UNITY:-} ]]; then set -- "-DTACTUS_UNITY=$TACTUS_UNITY" "$@"; fi
  if ! output=$(cmake -S "$root" -B "$folder" "$@" 2>&1 </dev/null); then
    printf '%s\n' "$output" >&2
    fail "CMake could not configure $folder"
  fi
}

version_in() { sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$1/CMakeCache.txt"; }

# Turns Ninja's steps into a count, and passes on what the compiler says. A build with no work is silent.
show_progress() {
  local line
  while IFS= read -r line; do
    if [[ $line =~ ^\[([0-9]+)/([0-9]+)\]\ (Building|Linking) ]]; then
      if [[ -t 1 ]]; then
        printf '\e[Ktactus: building, step %s of %s\r' "${BASH_REMATCH[@]:1:2}"
      elif ((BASH_REMATCH[1] % 25 == 1)); then
        printf 'tactus: building, step %s of %s\n' "${BASH_REMATCH[@]:1:2}"
      fi
    elif ! [[ $line =~ ^(\[[0-9]+/[0-9]+\]|--\ |ninja:\ no\ work) ]]; then
      printf '%s\n' "$line"
    fi
  done
  if [[ -t 1 ]]; then printf '\e[K'; fi
}

# build FOLDER TARGET...
build() {
  local folder=$1
  shift
  NINJA_STATUS='[%f/%t] ' cmake --build "$folder" --parallel "$jobs" --target "$@" 2>&1 </dev/null |
    show_progress >&2 || fail "the build failed"
}

# Runs a command while no other script of this checkout installs or builds.
alone() {
  (
    # macOS has Perl and no flock.
    { flock 9 || perl -e 'flock STDIN, 2' <&9; } 2>/dev/null || true
    "$@" 9<&-
  ) 9<"$root/CMakeLists.txt"
}

# run_tests FOLDER [CTEST_ARGUMENT...]
run_tests() {
  local folder=$1
  shift
  ctest --test-dir "$folder" --parallel "$jobs" --output-on-failure --no-tests=error "$@"
}
