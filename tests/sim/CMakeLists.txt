find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(tactus_simulator STATIC EXCLUDE_FROM_ALL disk.cpp world.cpp)
target_link_libraries(tactus_simulator PUBLIC tactus_server)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
tactus_test(sim SOURCES ${sources} cue_audit.cpp LIBRARIES tactus_simulator tactus_config tactus_scratch fmt::fmt nlohmann_json::nlohmann_json)
