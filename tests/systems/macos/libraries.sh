# shellcheck shell=bash
# What takes the place of Xcode and Homebrew on Linux. All of it is kept in the user's cache folder.
# shellcheck source=tools/build/debian_sources.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../tools/build/debian_sources.sh"

tools=${XDG_CACHE_HOME:-$HOME/.cache}/tactus/macos
export ZIG_GLOBAL_CACHE_DIR=$tools/zig-cache ZIG_LOCAL_CACHE_DIR=$tools/zig-cache

# from_conda ARGUMENT... FOLDER
from_conda() {
  command -v micromamba >/dev/null || fail "micromamba is needed, to fetch ${*:1:$#-1} from conda-forge"
  micromamba create --quiet --yes --override-channels --channel conda-forge "${@:1:$#-1}" --prefix "${!#}"
}

find_zig() {
  local version=0.15.2
  [[ $(zig version 2>/dev/null) != "$version" ]] || return 0
  once "$tools/zig-$version" from_conda "zig=$version"
  mkdir -p "$tools/bin"
  ln -sfn "$tools/zig-$version/bin/zig" "$tools/bin/zig"
  PATH=$tools/bin:$PATH
}

# describe PREFIX NAME VERSION [LINKER_ARGUMENT] tells pkg-config of a library.
describe() {
  mkdir -p "$1/lib/pkgconfig"
  printf 'Name: %s\nDescription:\nVersion: %s\nCflags: -I%s\nLibs: %s\n' "$2" "$3" "$1/include" "${4:+-L$1/lib $4}" \
    >"$1/lib/pkgconfig/$2.pc"
}

# header_only PREFIX NAME DEFINITION TARGET... tells CMake of a library that is compiled into its users.
header_only() {
  mkdir -p "$1/lib/cmake/$2"
  cat >"$1/lib/cmake/$2/$2-config.cmake" <<END
foreach(name ${*:4})
  if(NOT TARGET \${name})
    add_library(\${name} INTERFACE IMPORTED)
    target_include_directories(\${name} INTERFACE $1/include)
    target_compile_definitions(\${name} INTERFACE $3)
  endif()
endforeach()
END
}

# system_library PREFIX NAME VERSION FUNCTION... declares a library of macOS that zig has only the header of.
system_library() {
  local symbols
  symbols=$(printf '_%s, ' "${@:4}")
  cat >"$1/lib/lib$2.tbd" <<END
--- !tapi-tbd
tbd-version: 4
targets: [ arm64-macos, x86_64-macos ]
install-name: '/usr/lib/lib$2.$3.dylib'
exports:
  - targets: [ arm64-macos, x86_64-macos ]
    symbols: [ ${symbols%, } ]
...
END
}

# make_libraries PROCESSOR PREFIX builds what the C library links.
make_libraries() {
  local sodium=$tools/sources/libsodium uchardet=$tools/sources/uchardet system
  once "$sodium" fetch_source --upstream libsodium
  once "$uchardet" fetch_source uchardet
  cmake -G Ninja -S "$uchardet" -B "$2/work" --toolchain "$root/tools/systems/macos.cmake" --log-level ERROR -Wno-deprecated \
    "-DTACTUS_MACOS_PROCESSOR=$1" "-DCMAKE_INSTALL_PREFIX=$2" -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS=-w \
    -D{BUILD_BINARY,BUILD_SHARED_LIBS,CHECK_SSE2}=OFF
  build "$2/work" libuchardet
  cmake --install "$2/work"

  # Without its configuration, libsodium is portable C. With SODIUM_STATIC, it exports nothing.
  cp -r "$sodium"/src/libsodium/include/sodium{,.h} "$2/include"
  cp "$sodium/builds/msvc/version.h" "$2/include/sodium"
  find "$sodium/src/libsodium" -name '*.c' -print0 | (cd "$2/work" &&
    xargs -0 -P "$jobs" -n 1 zig/cc -c -O1 -w -I "$2/include/sodium" -D{CONFIGURED,HAVE_PTHREAD,SODIUM_STATIC})
  zig ar rcs "$2/lib/libsodium.a" "$2"/work/*.o
  rm -r "$2/work"
  describe "$2" libsodium "$(sed -n 's/.*VERSION_STRING "\(.*\)"/\1/p' "$2/include/sodium/version.h")" -lsodium

  system=$(zig env | sed -n 's/.*lib_dir = "\(.*\)".*/\1/p')
  cp "$system"/libc/include/any-macos-any/{zlib,zconf,iconv}.h "$2/include"
  system_library "$2" iconv 2 iconv iconv_close iconv_open
  system_library "$2" z 1 crc32 inflate inflateEnd inflateInit2_
}

# Link from the first Debian in which it works with a new Boost.
fetch_link() { unpack_binaries forky "$1" ableton-link-dev; }

# Headers alone. Those that change quickly are as new as Homebrew's, and the rest are this machine's.
make_headers() {
  from_conda --no-deps cli11=2.7 eigen=5.0 ffmpeg=9.0 fmt=12.2 libboost-headers=1.91 nlohmann_json=3.12 "$1"
  rm -r "$1"/lib/{pkgconfig,cmake/fmt}
  header_only "$1" fmt FMT_HEADER_ONLY fmt::fmt fmt::fmt-header-only
  header_only "$1" tomlplusplus TOML_HEADER_ONLY=1 tomlplusplus::tomlplusplus
  cp -r /usr/include/{aubio,ltc.h,portaudio.h,rtmidi/RtMidi.h,rubberband,sndfile.h,soxr.h,toml++} "$1/include"
  local name
  for name in libavcodec libavformat libavutil portaudio-2.0 rtmidi sndfile; do
    describe "$1" "$name" "$(pkg-config --modversion "$name")"
  done
  # CMake looks for the files of these.
  for name in aubio ltc rubberband soxr; do zig ar rcs "$1/lib/lib$name.a"; done
  once "$tools/sources/link" fetch_link
  cp -r "$tools/sources/link/usr"/{include,share} "$1"
  sed -i "s|/usr/include|$1/include|" "$1"/share/cmake/AbletonLinkConfig/AbletonLinkConfig.cmake
}
