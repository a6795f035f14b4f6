#!/usr/bin/env bash
# `./run` on a pretended Mac: Linux, with stand-ins for Apple's tools, Homebrew and CMake, and without GNU's own tools.
set -euo pipefail
source=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mac="$work/my tactus"
mkdir -p "$work"/{bin,brew/opt,link-Link/cmake_include} "$mac/tools"
cp "$source"/{run,CMakeLists.txt} "$mac"
cp "$source"/tools/{packages,homebrew}.sh "$mac/tools"
touch "$work/link-Link/AbletonLinkConfig.cmake"
tar -czf "$work/link.tar.gz" -C "$work" link-Link
for tool in bash cat cp dirname grep gzip ln mkdir mv perl readlink rm sleep tar touch; do
  ln -s "$(command -v "$tool")" "$work/bin"
done

# stand_in NAME makes a program of its standard input. Each call of it is noted.
stand_in() {
  { printf '#!/bin/bash\nwork=%q mac=%q\necho "%s $*" >>%q\n' "$work" "$mac" "$1" "$work/calls" && cat; } >"$work/bin/$1"
  chmod +x "$work/bin/$1"
}

# run_gives STATUS TEXT
run_gives() {
  local status=0
  : >"$work/calls"
  env -i PATH="$work/bin" BASH_COMPAT=3.2 "$mac/run" demo 'two words' >"$work/out" 2>"$work/err" || status=$?
  ((status == $1)) && grep -qF -- "$2" "$work/out" "$work/err" && return
  echo "line ${BASH_LINENO[0]}: expected status $1 and '$2', but got $status and:" && cat "$work"/{out,err} && exit 1
}

# calls_are PATTERN LINE... compares the last run's calls that match.
calls_are() { diff <(grep -E "$1" "$work/calls") <(printf '%s\n' "${@:2}" | grep .); }

stand_in uname <<<'echo Darwin'
stand_in sysctl <<<'echo 7'
stand_in curl <<'END'
cp "$work/link.tar.gz" "${@: -2:1}"
END
stand_in cmake <<'END'
if [[ $1 == --build ]]; then
  mkdir "$work/building" && sleep 0.2 && rm -r "$work/building" && echo '[1/2] Building CXX object'
else
  echo "prefixes $CMAKE_PREFIX_PATH" >>"$work/calls"
  echo "CMAKE_HOME_DIRECTORY:INTERNAL=$mac" >"$mac/build/CMakeCache.txt"
  touch "$mac/build/build.ninja"
  ln -sf "$work/bin/tactus" "$mac/build"
fi
END
stand_in tactus <<<'printf "<%s>" "$@"'

run_gives 1 'there is no Homebrew here'
stand_in brew <<<'echo "noise"; exit 1'
run_gives 1 'xcode-select --install'
stand_in xcrun <<<'echo 15.5'
run_gives 1 'tools 26 or later, and these are 15.5'
stand_in xcrun <<<'echo 26.1'
stand_in brew <<'END'
[[ $1 == --prefix ]] && echo "$work/brew"
END
run_gives 1 'Homebrew could not install cmake ninja'
stand_in brew <<'END'
[[ $1 == --prefix ]] && echo "$work/brew" && exit
for name in "${@:3}"; do
  echo "pouring $name" && mkdir -p "$work/brew/Cellar/$name/"{1,2} && ln -s "../Cellar/$name/1" "$work/brew/opt/$name"
done
END
stand_in shasum <<<"exec $(command -v sha256sum)"
run_gives 1 'does not have the expected checksum'
calls_are '^cmake'

sed -i "s/^link_sha256=.*/link_sha256=$(sha256sum <"$work/link.tar.gz" | cut -d ' ' -f 1)/" "$mac/tools/homebrew.sh"
rm "$work"/brew/opt/{aubio,fmt}
run_gives 0 'building, step 1 of 2'
[[ $(cat "$work/out") == '<demo><two words>' ]]
link=$(echo "$mac"/build/link-*)
[[ -f $link/AbletonLinkConfig.cmake ]]
building="cmake --build $mac/build --parallel 7 --target all"
calls_are '^(brew install|prefixes|cmake --build)' 'brew install --formula aubio fmt' "prefixes $work/brew:$link" "$building"

# With everything there it only builds, and two at once take turns.
env -i PATH="$work/bin" "$mac/run" >/dev/null 2>&1 &
run_gives 0 '<demo>'
wait $!
run_gives 0 '<demo>'
calls_are '^(brew install|curl|cmake)' "$building"

ln -sfn ../Cellar/ffmpeg/2 "$work/brew/opt/ffmpeg"
run_gives 0 '<demo>'
calls_are '^cmake' "cmake -S $mac -B $mac/build -G Ninja" "$building"
