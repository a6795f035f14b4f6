# shellcheck shell=bash
# Debian's source packages and other releases, from the archives that this machine's apt knows. None of this needs root.
# shellcheck source=tools/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/../packages.sh"

# source_apt FOLDER APT_ARGUMENT... runs an apt whose settings and lists are in FOLDER.
source_apt() {
  apt-get -qq -o "Dir::Etc::SourceList=$1/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$1/lists" \
    -o "Dir::Cache=$1/cache" -o "APT::Sandbox::User=$(id -un)" "${@:2}" </dev/null
}

# list_sources FOLDER [RELEASE [deb]] fills FOLDER for `source_apt`, with this machine's release or with another.
list_sources() {
  [[ ! -d $1/lists ]] || return 0
  mkdir -p "$1/lists/partial" "$1/cache"
  # shellcheck disable=SC2016 # apt expands these.
  apt-get indextargets --format "${3:-deb-src}"' $(REPO_URI) $(RELEASE) main' 'Created-By: Packages' 'Origin: Debian' |
    awk -v release="${2:-}" 'release && $3 ~ /-/ { next } release { $3 = release } 1' | sort -u >"$1/sources.list"
  [[ -s $1/sources.list ]] || fail "apt knows none of Debian's archives: on Debian, run sudo apt-get update"
  source_apt "$1" update
}

# unpack_binaries RELEASE FOLDER PACKAGE... unpacks packages of another release there, and installs nothing.
# With WITH_DEPENDENCIES set it takes all that they need too, except those that this regular expression matches.
unpack_binaries() {
  local lists=$2/apt names=("${@:3}")
  # apt would prefer an installed version that is newer than that release's, and then find it in no list.
  local apt=(source_apt "$lists" -o Dir::State::status=/dev/null)
  list_sources "$lists" "$1" deb
  if [[ -v WITH_DEPENDENCIES ]]; then
    mapfile -t names < <("${apt[@]}" install --print-uris --no-install-recommends \
      "${names[@]}" | awk '{ sub(/_.*/, "", $2); print $2 }' | grep -vE "$WITH_DEPENDENCIES")
  fi
  (cd "$lists" && "${apt[@]}" download "${names[@]}") || fail "apt could not fetch ${*:3} from Debian $1"
  find "$lists" -name '*.deb' -exec dpkg-deb --extract {} "$2" ';'
  rm -r "$lists"
}

# once FOLDER COMMAND... has the command make the folder, unless it has done so before.
once() {
  [[ ! -f $1/.complete ]] || return 0
  say "making $1"
  rm -rf "$1" "$1.parts"
  mkdir -p "$(dirname "$1")"
  "${@:2}" "$1" >&2
  touch "$1/.complete"
}

# fetch_source [--upstream] PACKAGE[/RELEASE] FOLDER unpacks that source as the new FOLDER. With --upstream it has
# none of Debian's patches and files. The package lists are kept beside FOLDER, for the next call.
fetch_source() {
  local only=() name release
  if [[ $1 == --upstream ]]; then
    only=(--tar-only)
    shift
  fi
  IFS=/ read -r name release <<<"$1"
  local folder lists
  folder=$(realpath -m "$2")
  lists=$(dirname "$folder")/apt$release
  list_sources "$lists" "$release"
  mkdir "$folder.parts"
  (cd "$folder.parts" && source_apt "$lists" source --only-source "${only[@]}" "$name") >&2 ||
    fail "apt could not fetch the source of $name"
  if ((${#only[@]})); then
    mkdir "$folder.parts/source"
    tar --no-same-owner -C "$folder.parts/source" -xf "$folder.parts"/*.orig.tar.*
    # Not every archive has a top folder.
    local top=("$folder.parts"/source/*)
    if ((${#top[@]} == 1)); then mv "${top[0]}" "$folder"; else mv "$folder.parts/source" "$folder"; fi
  else
    mv "$folder.parts"/*/ "$folder"
  fi
  rm -r "$folder.parts"
}
