find_package(fmt REQUIRED)

add_library(tactus_interop_support STATIC EXCLUDE_FROM_ALL link_peer.cpp own_network.cpp)
target_link_libraries(tactus_interop_support PUBLIC tactus_e2e_support PRIVATE Ableton::Link Threads::Threads)

set(skipped 77)
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
tactus_test(interop SOURCES isolate.cpp ${sources} LIBRARIES tactus_interop_support tactus_ports fmt::fmt)
target_compile_definitions(interop_test PRIVATE TACTUS_DESK="${CMAKE_CURRENT_SOURCE_DIR}/desk.qxw"
                                                TACTUS_ZEROCONF_PEER="${CMAKE_CURRENT_SOURCE_DIR}/zeroconf_peer.py"
                                                TACTUS_SKIPPED=${skipped})
add_dependencies(interop_test tactus)
set_tests_properties(interop PROPERTIES RUN_SERIAL ON SKIP_RETURN_CODE ${skipped})
