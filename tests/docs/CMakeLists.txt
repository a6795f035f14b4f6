add_test(NAME docs COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/links_test.py)
