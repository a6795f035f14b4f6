# shellcheck shell=bash
# The part of `run` that is inside the root.
# shellcheck source=tools/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../tools/packages.sh"
folder=$root/build-debian13

install_packages "${build_packages[@]}" "${test_libraries[@]}" libjack-jackd2-dev ccache
# Each source stands alone, since a precompiled header or a group would hide a missing #include.
# The collector's limit spares the compiler most of its collections.
TACTUS_WERROR=ON configure "$folder" -DCMAKE_BUILD_TYPE=None -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON \
  -DCMAKE_CXX_FLAGS=--param=ggc-min-heapsize=1048576
cd "$folder" || exit
# Left out are the few sources that only a build writes, which hold data.
ninja -t commands all tests benchmarks | sed -nE "\\| -c $folder/|d; s/ -MD -MT .* -c / -fsyntax-only -c /p" >lines
grep -q _test.cpp lines || fail "the build has no tests to compile"
say "compiling $(wc -l <lines) sources with $(c++ --version | sed -n 1p)"
xargs -d '\n' -n 1 -P "$jobs" sh -c <lines || fail "some sources do not compile on Debian 13"
