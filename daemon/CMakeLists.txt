find_package(fmt REQUIRED)

add_subdirectory(media)
add_subdirectory(cli)
