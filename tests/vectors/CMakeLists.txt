find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tactus_test(vectors SOURCES ${sources} LIBRARIES tactus_proto Tactus::import nlohmann_json::nlohmann_json)
target_compile_definitions(vectors_test PRIVATE TACTUS_VECTORS="${CMAKE_CURRENT_SOURCE_DIR}")
