find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

system_sources(commands)
add_executable(tactus ${commands})
set_target_properties(tactus PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# CLI11 takes longer to compile than all the commands that use it, so g++ compiles them together.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set_target_properties(tactus PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
target_compile_definitions(tactus PRIVATE TACTUS_VERSION="${PROJECT_VERSION}")
target_link_libraries(tactus PRIVATE
  CLI11::CLI11
  fmt::fmt
  Tactus::import
  tactus_notes
  tactus_discovery
  tactus_doctor
  tactus_library
  tactus_media
  tactus_song_files
  tactus_app
  nlohmann_json::nlohmann_json
)
