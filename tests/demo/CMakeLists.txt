if(NOT TARGET tactus_demo)
  add_subdirectory(${PROJECT_SOURCE_DIR}/daemon/demo ${PROJECT_BINARY_DIR}/daemon/demo)
endif()
tactus_test(demo SOURCES demo_test.cpp LIBRARIES tactus_demo)
