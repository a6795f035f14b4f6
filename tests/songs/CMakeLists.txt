find_package(nlohmann_json REQUIRED)

system_sources(sources)
list(FILTER sources EXCLUDE REGEX "/game_delay_test\\.cpp$")
tactus_test(song SOURCES ${sources}
            LIBRARIES tactus_song_files tactus_scratch Tactus::import nlohmann_json::nlohmann_json PkgConfig::LIBZIP)

if(unit_tests_only)
  return()
endif()
tactus_test(game_delay SOURCES game_delay_test.cpp LIBRARIES tactus_song_files tactus_e2e_support Tactus::import)
