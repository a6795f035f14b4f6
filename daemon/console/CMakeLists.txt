find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tactus_console STATIC ${sources})
target_link_libraries(tactus_console PUBLIC tactus_config tactus_song_files nlohmann_json::nlohmann_json
                                     PRIVATE Tactus::import tactus_platform fmt::fmt)
