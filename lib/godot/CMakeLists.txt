# The extension holds all of the C library, so that a game ships one file.
add_library(tactus_godot MODULE EXCLUDE_FROM_ALL
  native/calls.cpp native/engine.cpp native/extension.cpp native/handles.cpp native/variant.cpp
  $<TARGET_OBJECTS:tactus_c>
)
target_link_libraries(tactus_godot PRIVATE $<TARGET_PROPERTY:tactus_c,LINK_LIBRARIES>)
set_target_properties(tactus_godot PROPERTIES PREFIX "" DEFINE_SYMBOL TACTUS_C_EXPORTS)
if(NOT WIN32)
  # The C++ runtime stays the system's: Debian 12's static one would ask for a newer glibc than Ubuntu 22.04 has.
  target_link_options(tactus_godot PRIVATE $<$<CONFIG:Release>:-s> LINKER:--as-needed
                      "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map")
endif()
