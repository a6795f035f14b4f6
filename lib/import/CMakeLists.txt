find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tactus_import STATIC ${sources})
add_library(Tactus::import ALIAS tactus_import)
target_link_libraries(tactus_import PUBLIC Tactus::client PRIVATE fmt::fmt Iconv::Iconv
                                    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
