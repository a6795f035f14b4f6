set(embedded "")
set(inputs "")
# Serves each file under `folder` at its path after `prefix`.
macro(embed folder prefix)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  list(FILTER names INCLUDE REGEX "^[^.].*\\.(html|js|css|json|webmanifest|svg|png)$")
  foreach(name ${names})
    list(APPEND embedded ${prefix}${name} ${folder}/${name})
    list(APPEND inputs ${folder}/${name})
  endforeach()
endmacro()
embed(${CMAKE_CURRENT_SOURCE_DIR}/pages /)
embed(${PROJECT_SOURCE_DIR}/lib/js/src /tactus/)
add_custom_command(OUTPUT files.cpp DEPENDS embed.cmake ${inputs} VERBATIM COMMENT "Embedding the web pages"
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=files.cpp "-DFILES=${embedded}" -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
if(NOT MSVC)
  set_source_files_properties(files.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endif()

add_library(tactus_origins STATIC origins.cpp)
target_link_libraries(tactus_origins PUBLIC Tactus::client)

add_library(tactus_web STATIC connection.cpp files.cpp hub.cpp site.cpp web_server.cpp)
target_link_libraries(tactus_web PUBLIC tactus_origins PRIVATE tactus_asio tactus_platform Threads::Threads)
if(TACTUS_SANITIZE)
  # Optimising Beast would take longer than all that the tests ask of it.
  target_compile_options(tactus_web PRIVATE -O0)
endif()
