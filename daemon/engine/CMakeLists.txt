find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tactus_engine STATIC ${sources})
target_link_libraries(tactus_engine PUBLIC tactus_server tactus_detection PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
