add_dependencies(tests tactus)
add_test(NAME help COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/help.sh $<TARGET_FILE:tactus> ${PROJECT_SOURCE_DIR}/docs)
add_test(NAME remote_advice COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/remote.sh $<TARGET_FILE:tactus>)
set_tests_properties(remote_advice PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 120)
