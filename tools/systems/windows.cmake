# Cross-builds the whole of Tactus for 64-bit Windows. tools/systems/windows/build uses it, and makes the zip.
option(TACTUS_DAEMON "Build the tactus program" ON)
include(${CMAKE_CURRENT_LIST_DIR}/../../lib/platform/mingw.cmake)
find_program(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres REQUIRED)
