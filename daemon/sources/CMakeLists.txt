file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tactus_sources STATIC ${sources})
target_link_libraries(tactus_sources PUBLIC Tactus::client tactus_detection tactus_songs)
