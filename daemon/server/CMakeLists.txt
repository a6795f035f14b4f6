find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tactus_server STATIC ${sources})
target_link_libraries(tactus_server PUBLIC tactus_engine PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
