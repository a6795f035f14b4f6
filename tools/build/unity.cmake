# Compiles each target's sources in the groups that groups.py finds safe, which takes under half the time.
# An edit then rebuilds a whole group, so this is for CI's builds. Include this after the last target.
include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)
find_program(TACTUS_PYTHON python3 REQUIRED)
set(TACTUS_UNGROUPED "" CACHE STRING "Targets whose sources are compiled one by one in spite of TACTUS_UNITY")

function(group_sources target)
  plain_sources(sources ${target})
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(LENGTH sources count)
  if(count LESS 2 OR target IN_LIST TACTUS_UNGROUPED)
    return()
  endif()
  execute_process(COMMAND ${TACTUS_PYTHON} -B ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/groups.py ${sources}
                  OUTPUT_VARIABLE groups OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  string(REPLACE "\n" ";" groups "${groups}")
  foreach(source group IN ZIP_LISTS sources groups)
    # A source's properties hold for every target of its folder, so one that two of them share stays apart.
    get_property(shared SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY UNITY_GROUP SET)
    set_source_files_properties(${source} TARGET_DIRECTORY ${target}
                                PROPERTIES UNITY_GROUP ${group} SKIP_UNITY_BUILD_INCLUSION ${shared})
  endforeach()
endfunction()

cpp_targets(targets ${PROJECT_SOURCE_DIR})
foreach(target ${targets})
  get_target_property(folder ${target} SOURCE_DIR)
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
  if(NOT TACTUS_UNITY STREQUAL "tests" OR folder MATCHES "^tests")
    group_sources(${target})
  endif()
endforeach()
