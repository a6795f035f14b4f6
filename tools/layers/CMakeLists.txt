set(stamp ${CMAKE_CURRENT_BINARY_DIR}/checked)
add_custom_command(OUTPUT ${stamp}
  COMMAND ${CMAKE_COMMAND} -DSTAMP=${stamp} -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake
  DEPFILE ${stamp}.d
  COMMENT "Checking which folder uses which"
  VERBATIM)
add_custom_target(layers DEPENDS ${stamp})
# Everything links this library, so no build goes round the check.
add_dependencies(tactus_proto layers)
