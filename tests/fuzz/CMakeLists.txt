if(NOT TACTUS_FUZZ)
  return()
endif()

# tactus_fuzzer(NAME SOURCES ... [LIBRARIES ...] [CORPUS FOLDER] [DICTIONARY FILE] [RUNS N]) makes the libFuzzer
# program NAME_fuzz, and a short seeded run of it in CTest. What it finds stays in the build folder.
function(tactus_fuzzer name)
  cmake_parse_arguments(FUZZ "" "CORPUS;DICTIONARY;RUNS" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name}_fuzz EXCLUDE_FROM_ALL ${FUZZ_SOURCES})
  target_link_libraries(${name}_fuzz PRIVATE Tactus::client ${FUZZ_LIBRARIES})
  target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name}_fuzz)

  if(NOT FUZZ_RUNS)
    set(FUZZ_RUNS 20000)
  endif()
  set(found ${CMAKE_CURRENT_BINARY_DIR}/${name}_corpus)
  file(MAKE_DIRECTORY ${found})
  set(arguments -seed=7440 -runs=${FUZZ_RUNS} -max_total_time=5 -max_len=4096 -timeout=25 ${found})
  if(FUZZ_CORPUS)
    get_filename_component(corpus ${FUZZ_CORPUS} ABSOLUTE)
    list(APPEND arguments ${corpus})
  endif()
  if(FUZZ_DICTIONARY)
    get_filename_component(dictionary ${FUZZ_DICTIONARY} ABSOLUTE)
    list(APPEND arguments -dict=${dictionary})
  endif()
  add_test(NAME ${name}_fuzz COMMAND ${name}_fuzz ${arguments})
  set_tests_properties(${name}_fuzz PROPERTIES LABELS fuzz TIMEOUT 120)
endfunction()

add_custom_target(fuzzers)
add_dependencies(tests fuzzers)

# Each area lists its fuzzers in a file of its own.
file(GLOB areas CONFIGURE_DEPENDS *.cmake)
foreach(area ${areas})
  include(${area})
endforeach()
