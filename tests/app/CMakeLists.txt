add_subdirectory(cli)
add_subdirectory(config)
add_subdirectory(doctor)
