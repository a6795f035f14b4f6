add_subdirectory(demo)
add_subdirectory(keysounds)
