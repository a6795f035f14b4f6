file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
tactus_test(library SOURCES ${sources} LIBRARIES tactus_engine tactus_library tactus_scratch)
