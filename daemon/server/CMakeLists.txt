file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tactus_server STATIC ${sources})
target_link_libraries(tactus_server PUBLIC tactus_outputs PRIVATE fmt::fmt)
