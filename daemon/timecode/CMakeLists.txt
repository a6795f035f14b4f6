file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tactus_timecode STATIC ${sources})
target_link_libraries(tactus_timecode PUBLIC Tactus::client)
