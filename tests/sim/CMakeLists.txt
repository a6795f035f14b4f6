find_package(fmt REQUIRED)

add_library(tactus_simulator STATIC EXCLUDE_FROM_ALL world.cpp)
target_link_libraries(tactus_simulator PUBLIC tactus_engine)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
tactus_test(sim SOURCES ${sources} LIBRARIES tactus_simulator tactus_config tactus_scratch fmt::fmt)
