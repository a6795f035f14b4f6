add_dependencies(tests tactus)
add_test(NAME help COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/help.sh $<TARGET_FILE:tactus> ${PROJECT_SOURCE_DIR}/docs)
