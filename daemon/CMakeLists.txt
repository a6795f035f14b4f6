find_package(fmt REQUIRED)

find_path(ASIO_INCLUDE_DIR asio/io_context.hpp REQUIRED)
add_library(tactus_asio INTERFACE)
target_include_directories(tactus_asio SYSTEM INTERFACE ${ASIO_INCLUDE_DIR})
# Link includes Asio with this setting, and the sources of one program must agree on it.
# Otherwise an io_context gets a second scheduler, which runs its handlers on another thread.
target_compile_definitions(tactus_asio INTERFACE ASIO_NO_TYPEID=1)
# Left to itself, Asio picks its allocator by which headers a source happened to include first.
target_compile_definitions(tactus_asio INTERFACE ASIO_DISABLE_STD_ALIGNED_ALLOC=1)

add_subdirectory(platform)
add_subdirectory(media)
add_subdirectory(detection)
add_subdirectory(analysis)
add_subdirectory(media/keysounds)
add_subdirectory(media/demo)
add_subdirectory(audio)
add_subdirectory(actions)
add_subdirectory(outputs)
add_subdirectory(server)
add_subdirectory(engine)
add_subdirectory(songs)
add_subdirectory(web)
add_subdirectory(app/config)
add_subdirectory(outputs/ports)
add_subdirectory(app)
add_subdirectory(app/doctor)
add_subdirectory(app/cli)
