find_package(Catch2 QUIET)
find_package(rapidcheck QUIET)
pkg_check_modules(LIBLO QUIET IMPORTED_TARGET liblo)
if(NOT Catch2_FOUND OR NOT rapidcheck_FOUND OR NOT LIBLO_FOUND)
  message(STATUS "Catch2, RapidCheck or liblo is missing: no tests (tests/run installs them)")
  return()
endif()

# Tests are built by the `tests` target and benchmarks by `benchmarks`, so that a plain build stays quick.
add_custom_target(tests)
add_custom_target(benchmarks)

add_library(tactus_test_main OBJECT EXCLUDE_FROM_ALL support/main.cpp)
target_link_libraries(tactus_test_main PUBLIC Catch2::Catch2 Tactus::client)
target_compile_options(tactus_test_main PUBLIC -O0)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # Catch2 names its test cases with __COUNTER__.
  target_compile_options(tactus_test_main PUBLIC -Wno-unknown-warning-option -Wno-c2y-extensions)
endif()

# tactus_test(NAME SOURCES ... [LIBRARIES ...] [LABELS ...]) makes the program NAME_test and runs it in CTest.
# Labels: `threads` tests also run under ThreadSanitizer, and `realtime` tests under RealtimeSanitizer.
function(tactus_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES;LABELS" ${ARGN})
  add_executable(${name}_test EXCLUDE_FROM_ALL ${TEST_SOURCES})
  target_link_libraries(${name}_test PRIVATE tactus_test_main ${TEST_LIBRARIES})
  add_dependencies(tests ${name}_test)
  add_test(NAME ${name} COMMAND ${name}_test)
  set_tests_properties(${name} PROPERTIES LABELS "${TEST_LABELS}" TIMEOUT 900)
  foreach(label ${TEST_LABELS})
    if(NOT TARGET ${label}_tests)
      add_custom_target(${label}_tests)
    endif()
    add_dependencies(${label}_tests ${name}_test)
  endforeach()
endfunction()

# Runs only the cases tagged [threads] under ThreadSanitizer, which cannot see into a sound server's libraries.
function(tactus_thread_cases name)
  if(TACTUS_SANITIZE MATCHES thread)
    add_test(NAME ${name}_threads COMMAND ${name}_test [threads])
    set_tests_properties(${name}_threads PROPERTIES LABELS threads TIMEOUT 900)
    if(NOT TARGET threads_tests)
      add_custom_target(threads_tests)
    endif()
    add_dependencies(threads_tests ${name}_test)
  endif()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${folders})
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
