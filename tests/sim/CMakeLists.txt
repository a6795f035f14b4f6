find_package(fmt REQUIRED)

add_library(tactus_simulator STATIC EXCLUDE_FROM_ALL world.cpp)
target_link_libraries(tactus_simulator PUBLIC tactus_engine)

tactus_test(sim SOURCES access_test.cpp late_commands_test.cpp mappings_test.cpp protocols_test.cpp
            scenario_test.cpp sources_test.cpp
            LIBRARIES tactus_simulator tactus_config tactus_e2e_support fmt::fmt)
