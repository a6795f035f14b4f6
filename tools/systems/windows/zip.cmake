# The zip for Windows, which the target `package` builds. It is unpacked anywhere, and tactus.exe is at its top.
set(source ${PROJECT_SOURCE_DIR})
install(TARGETS tactus RUNTIME DESTINATION .)
install(FILES ${TACTUS_SHIPPED_DLLS} ${source}/README.md ${source}/CHANGELOG.md ${source}/LICENSE DESTINATION .)
install(TARGETS tactus_c RUNTIME DESTINATION lib ARCHIVE DESTINATION lib)
install(DIRECTORY ${source}/lib/js ${source}/lib/lua ${source}/lib/unity DESTINATION lib)
install(FILES ${source}/lib/include/tactus/tactus.h DESTINATION include/tactus)
install(DIRECTORY ${source}/lib/include/tactus/c DESTINATION include/tactus)
install(DIRECTORY ${source}/docs ${source}/config/presets DESTINATION .)
install(FILES ${source}/config/tactus.toml ${source}/config/show.toml ${source}/lib/c/examples/beat.c
        DESTINATION examples)

install(FILES ${source}/tools/install/copyright DESTINATION licences RENAME tactus.txt)
if(TACTUS_WINDOWS_LIBRARIES)
  set(notices ${TACTUS_WINDOWS_LIBRARIES}/licences)
  install(DIRECTORY ${notices}/import/ ${notices}/daemon/ DESTINATION licences)
  install(FILES ${CMAKE_CURRENT_LIST_DIR}/libraries DESTINATION licences RENAME how-the-libraries-were-built.txt)
endif()

set(CPACK_GENERATOR ZIP)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_FILE_NAME tactus-${PROJECT_VERSION}-windows-x64)
include(CPack)
