# The manual, with the bindings and examples that it links to. They lie under lib/tactus as they do under the
# checkout's lib, and links beside the manual lead there.
set(source ${PROJECT_SOURCE_DIR})
set(bindings ${CMAKE_INSTALL_LIBDIR}/tactus)

install(FILES ${source}/README.md ${source}/CHANGELOG.md ${source}/LICENSE TYPE DOC)
install(DIRECTORY ${source}/docs TYPE DOC)
install(DIRECTORY ${source}/lib/js ${source}/lib/lua ${source}/lib/unity DESTINATION ${bindings}
        PATTERN types EXCLUDE PATTERN tsconfig.types.json EXCLUDE)
install(DIRECTORY ${source}/lib/examples DESTINATION ${bindings} PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY ${source}/lib/c/examples DESTINATION ${bindings}/c)
install(DIRECTORY ${source}/lib/godot/addons ${source}/lib/godot/example DESTINATION ${bindings}/godot)
install(FILES ${source}/lib/godot/project.godot DESTINATION ${bindings}/godot)
if(TARGET godot_parts)
  add_custom_target(installed_godot ALL)
  add_dependencies(installed_godot godot_parts)
  install(TARGETS tactus_godot LIBRARY DESTINATION ${bindings}/godot/addons/tactus/bin)
  install(FILES ${PROJECT_BINARY_DIR}/tools/godot/song.ogg ${PROJECT_BINARY_DIR}/tools/godot/song.json
          DESTINATION ${bindings}/godot/example)
endif()

# install_link(FOLDER NAME TARGET), where the folder and the target are under the prefix.
function(install_link folder name target)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE from)
  cmake_path(ABSOLUTE_PATH target BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  cmake_path(RELATIVE_PATH target BASE_DIRECTORY ${from})
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/links)
  file(CREATE_LINK ${target} ${CMAKE_CURRENT_BINARY_DIR}/links/${name} SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/links/${name} DESTINATION ${folder})
endfunction()

install_link(${CMAKE_INSTALL_DOCDIR} lib ${bindings})
install_link(${CMAKE_INSTALL_DOCDIR} config ${CMAKE_INSTALL_DATADIR}/tactus/examples)
install_link(${bindings} include ${CMAKE_INSTALL_INCLUDEDIR})
