find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(tactus_pins INTERFACE)
target_compile_definitions(tactus_pins INTERFACE TACTUS_PINS="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(tactus_pins INTERFACE tactus_engine Tactus::import fmt::fmt)

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
tactus_test(compatibility SOURCES ${sources}
            LIBRARIES tactus_pins tactus_config tactus_demo tactus_e2e_support nlohmann_json::nlohmann_json)
add_executable(record_pins EXCLUDE_FROM_ALL record.cpp)
target_link_libraries(record_pins PRIVATE tactus_pins)
add_dependencies(compatibility_test tactus record_pins)

# Each is a game of its version, which sees the public headers and no others.
file(GLOB programs CONFIGURE_DEPENDS */game.cpp)
foreach(program ${programs})
  get_filename_component(folder ${program} DIRECTORY)
  get_filename_component(version ${folder} NAME)
  add_executable(game_${version} EXCLUDE_FROM_ALL ${program})
  set_property(TARGET game_${version} PROPERTY INCLUDE_DIRECTORIES "")
  target_link_libraries(game_${version} PRIVATE Tactus::import)
  target_compile_options(game_${version} PRIVATE -O0)
  add_dependencies(tests game_${version})
  add_test(NAME game_${version} COMMAND game_${version} ${folder} ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
