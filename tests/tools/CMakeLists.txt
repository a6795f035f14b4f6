add_test(NAME groups COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/groups_test.py)
set_tests_properties(groups PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/tools/build)
add_test(NAME homebrew COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/homebrew.sh)
