file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tactus_net STATIC ${sources})
target_link_libraries(tactus_net PUBLIC tactus_outputs PRIVATE fmt::fmt)
