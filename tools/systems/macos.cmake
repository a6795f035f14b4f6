# Cross-builds for macOS with zig, which must be on the PATH. It has the system's C headers and no frameworks.
#
#   cmake -B FOLDER --toolchain tools/systems/macos.cmake [-DTACTUS_MACOS_PROCESSOR=x86_64] -DCMAKE_FIND_ROOT_PATH=LIBRARIES
set(TACTUS_MACOS_PROCESSOR aarch64 CACHE STRING "aarch64 or x86_64")
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR ${TACTUS_MACOS_PROCESSOR})
# macOS 13.3, the first whose C++ library can write a double.
set(CMAKE_SYSTEM_VERSION 22.4)
set(target "-target ${TACTUS_MACOS_PROCESSOR}-macos.13.3")
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TACTUS_MACOS_PROCESSOR)

find_program(TACTUS_ZIG zig REQUIRED)
# zig_tool(VARIABLE NAME ARGUMENTS) makes a program of one of zig's commands, as CMake and ccache need. zig's linker
# refuses a list of exports, so that is dropped, and symbols are hidden by the compiler instead. Left to itself, it
# would compile with debugging information.
function(zig_tool variable name arguments)
  set(program ${CMAKE_BINARY_DIR}/zig/${name})
  file(CONFIGURE OUTPUT ${program} @ONLY CONTENT [[
#!/bin/sh
for word; do
  shift
  case $word in -Wl,-exported_symbols_list,*) ;; *) set -- "$@" "$word" ;; esac
done
case " $* " in *" -c "*) set -- -g0 "$@" ;; esac
exec "@TACTUS_ZIG@" @name@ @arguments@ "$@"
]])
  file(CHMOD ${program} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(${variable} ${program} CACHE FILEPATH "")
endfunction()

set(options "${target} -fvisibility=hidden -fno-sanitize=undefined")
# zig brings its own C++ library. With this, it refuses whatever the system's own would lack.
set(annotations _LIBCPP_HAS_VENDOR_AVAILABILITY_ANNOTATIONS)
zig_tool(CMAKE_C_COMPILER cc "${options}")
zig_tool(CMAKE_CXX_COMPILER c++ "${options} -U${annotations} -D${annotations}=1")
zig_tool(CMAKE_AR ar "")
zig_tool(CMAKE_RANLIB ranlib "")
find_program(CMAKE_INSTALL_NAME_TOOL NAMES llvm-install-name-tool llvm-install-name-tool-22 REQUIRED)

set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY INCLUDE PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
