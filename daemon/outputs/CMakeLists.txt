file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tactus_outputs STATIC ${sources})
target_link_libraries(tactus_outputs PUBLIC tactus_actions PRIVATE fmt::fmt)
