# Gives every C++ target one of two precompiled headers: the standard library, or that and Catch2.
# None of the project's headers is in them, so an edit never rebuilds them. Include this after the last target.
#
# A target opts out with the property DISABLE_PRECOMPILE_HEADERS, and a build with CMAKE_DISABLE_PRECOMPILE_HEADERS.
include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)

set(standard_headers
  algorithm array atomic bit charconv chrono cmath condition_variable cstdint cstdio cstdlib cstring deque filesystem
  fstream functional limits map memory mutex numbers numeric optional random set span sstream stdexcept string
  string_view thread tuple utility variant vector)

# A precompiled header serves only what is compiled as it was, so programs and libraries get the same options.
function(match_options target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${target} PRIVATE -fPIC -pthread)
  # ccache needs these to cache what uses one.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>
                         "$<$<CXX_COMPILER_ID:Clang,AppleClang>:SHELL:-Xclang -fno-pch-timestamp>")
  get_target_property(launcher ${target} CXX_COMPILER_LAUNCHER)
  if(launcher MATCHES "ccache$")
    set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${launcher})
  endif()
endfunction()

function(add_precompiled_header name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  list(TRANSFORM ARGN REPLACE ".+" "<\\0>")
  target_precompile_headers(${name} PRIVATE ${ARGN})
  match_options(${name})
endfunction()

function(use_precompiled_header target)
  get_target_property(libraries ${target} LINK_LIBRARIES)
  get_target_property(options ${target} COMPILE_OPTIONS)
  get_target_property(disabled ${target} DISABLE_PRECOMPILE_HEADERS)
  if(disabled OR options MATCHES "(^|;)-O")
    return()
  elseif(tactus_test_main IN_LIST libraries)
    target_precompile_headers(${target} REUSE_FROM precompiled_catch)
  else()
    target_precompile_headers(${target} REUSE_FROM precompiled_standard)
  endif()
  match_options(${target})

  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  plain_sources(plain ${target})
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder} NORMALIZE)
    if(NOT source IN_LIST plain AND EXISTS ${source})
      set_property(SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
endfunction()

cpp_targets(targets ${PROJECT_SOURCE_DIR})
add_precompiled_header(precompiled_standard ${standard_headers})
if(TARGET tactus_test_main)
  get_target_property(catch_header tactus_test_main CATCH_HEADER)
  add_precompiled_header(precompiled_catch ${standard_headers} ${catch_header})
  target_link_libraries(precompiled_catch PRIVATE tactus_test_main)
endif()
foreach(target ${targets})
  use_precompiled_header(${target})
endforeach()
