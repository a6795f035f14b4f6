# Linux drives the Windows program from outside. windows/end_to_end runs this, and `benchmarks` keeps it compiling.
if(unit_tests_only)
  return()
endif()

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS windows/*_test.cpp)
add_executable(windows_test EXCLUDE_FROM_ALL windows/setup.cpp ${sources} ../interop/link_test.cpp
                                             ../interop/osc_test.cpp)
target_link_libraries(windows_test PRIVATE tactus_test_main tactus_interop_support tactus_test_music fmt::fmt
                                           nlohmann_json::nlohmann_json)
target_compile_definitions(windows_test PRIVATE TACTUS_LINUX_PROGRAM="$<TARGET_FILE:tactus>"
                                                TACTUS_HERE="${CMAKE_CURRENT_SOURCE_DIR}/windows")
add_dependencies(windows_test tactus)
add_dependencies(benchmarks windows_test)
