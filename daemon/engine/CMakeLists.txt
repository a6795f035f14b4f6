file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tactus_engine STATIC ${sources})
target_link_libraries(tactus_engine PUBLIC tactus_outputs tactus_songs tactus_sources)
