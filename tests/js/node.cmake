include_guard(GLOBAL)
find_program(TACTUS_NODE node)

# tactus_node_tests(PREFIX FILE...) runs each NAME.test.js with `node --test`, as the test PREFIX_NAME.
# Sanitizers see nothing of JavaScript, so their builds leave these out.
function(tactus_node_tests prefix)
  if(TACTUS_SANITIZE)
    return()
  elseif(NOT TACTUS_NODE)
    message(STATUS "Node is missing: no ${prefix} tests (tests/run installs it)")
    return()
  endif()
  add_dependencies(tests tactus)
  foreach(file ${ARGN})
    get_filename_component(name ${file} NAME_WE)
    add_test(NAME ${prefix}_${name} COMMAND ${TACTUS_NODE} --test ${file}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${prefix}_${name} PROPERTIES TIMEOUT 900
                         ENVIRONMENT "TACTUS_PROGRAM=$<TARGET_FILE:tactus>")
  endforeach()
endfunction()
