# shellcheck shell=bash
# What the Windows build and its checks share.
# shellcheck source=tools/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../packages.sh"

windows_folder=$root/build-windows

# build_for_windows ON|OFF TARGET..., with or without the tests and their libraries.
build_for_windows() {
  install_packages g++-mingw-w64-x86-64-posix libz-mingw-w64-dev cmake ninja-build make gcc libc6-dev pkg-config \
    python3 dpkg-dev libboost-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev libfmt-dev libeigen3-dev ableton-link-dev
  if [[ $1 == ON ]]; then install_packages catch2; fi
  TACTUS_UNITY=ON configure "$windows_folder" --toolchain "$root/tools/systems/windows.cmake" -DTACTUS_{DAEMON,IMPORT}=ON \
    "-DTACTUS_TESTS=$1"
  build "$windows_folder" "${@:2}"
}

# make_windows_zip ON|OFF, likewise. The Godot example's song comes from a program that runs here.
make_windows_zip() {
  install_build_packages
  configure "$root/build"
  build "$root/build" godot_song
  install -D -m 644 -t "$windows_folder" "$root"/build/tools/godot/song.{ogg,json}
  build_for_windows "$1" package
}

windows_zip() { echo "$windows_folder/tactus-$(version_in "$windows_folder")-windows-x64.zip"; }
