tactus_test(offline SOURCES offline_test.cpp look_ahead_test.cpp ../support/allocations.cpp)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  tactus_test(udp_socket SOURCES udp_socket_test.cpp)
endif()

if(TARGET examples AND NOT unit_tests_only)
  add_dependencies(tests examples tactus)
  add_test(NAME examples COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/examples.sh
           $<TARGET_FILE:tactus> $<TARGET_FILE:game_loop> $<TARGET_FILE:own_daemon>)
  set_tests_properties(examples PROPERTIES TIMEOUT 120)
endif()
