enable_language(C)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)

file(GLOB c_sources CONFIGURE_DEPENDS c/*.c)
add_executable(c_test EXCLUDE_FROM_ALL ${c_sources})
add_executable(c_example EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/lib/c/examples/beat.c)
foreach(program c_test c_example)
  target_link_libraries(${program} PRIVATE Tactus::c m)
  if(TACTUS_SANITIZE)
    # The library takes the sanitizers' C++ parts from the program.
    set_target_properties(${program} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
endforeach()
add_dependencies(tests c_test c_example tactus)

# binding_test(NAME SCRIPT ARGUMENT...) gives the script the daemon as its first argument.
function(binding_test name script)
  add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} $<TARGET_FILE:tactus> ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endfunction()

binding_test(c c_suite.sh with $<TARGET_FILE:c_test>)
binding_test(c_example c_example.sh $<TARGET_FILE:c_example>)

# Python, Mono and LuaJIT cannot load a library that was built with a sanitizer.
if(NOT TACTUS_SANITIZE)
  add_test(NAME c_interface COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/interface_test.py
           ${CMAKE_C_COMPILER} $<TARGET_FILE:tactus_c>)
  binding_test(csharp csharp/suite.sh $<TARGET_FILE_DIR:tactus_c>)
  binding_test(lua lua/suite.sh $<TARGET_FILE_DIR:tactus_c>)
endif()
if(TARGET godot_parts)
  add_dependencies(tests godot_parts)
  binding_test(godot godot/suite.sh ${PROJECT_BINARY_DIR})
endif()
