cmake_minimum_required(VERSION 3.22)

if(NOT CMAKE_CXX_COMPILER_LAUNCHER AND CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "")
  endif()
endif()

project(Tactus VERSION 0.1.0 LANGUAGES CXX)

option(TACTUS_DAEMON "Build the tactus program, which needs the audio packages" ${PROJECT_IS_TOP_LEVEL})
option(TACTUS_IMPORT "Build the chart importers" ${TACTUS_DAEMON})
option(TACTUS_TESTS "Build the tests and benchmarks, where Catch2 is installed" ${TACTUS_DAEMON})
option(TACTUS_WERROR "Treat compiler warnings as errors" OFF)
option(TACTUS_FUZZ "Build the fuzzers, which need clang" OFF)
set(TACTUS_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers -fno-semantic-interposition)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 reports these inside std::string and std::optional when it optimises correct code.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
if(TACTUS_WERROR)
  add_compile_options(-Werror)
endif()
if(TACTUS_SANITIZE)
  add_compile_options(-fsanitize=${TACTUS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${TACTUS_SANITIZE})
endif()
if(TACTUS_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

# Internal headers are named from the root, as in "lib/timeline/timeline.hpp".
include_directories(${PROJECT_SOURCE_DIR})

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

add_subdirectory(proto)
add_subdirectory(lib)
if(TACTUS_DAEMON)
  # Its configuration can be read only once.
  find_package(AbletonLink CONFIG REQUIRED)
  add_subdirectory(daemon)
endif()
if(TACTUS_DAEMON AND TACTUS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
