find_package(fmt REQUIRED)

add_subdirectory(media)
add_subdirectory(detect)
add_subdirectory(analysis)
add_subdirectory(keysounds)
add_subdirectory(cli)
