# What `cmake --install` and CPack deliver. A game's build never comes here.
set(CMAKE_INSTALL_DOCDIR share/doc/tactus CACHE PATH "Where the manual goes")
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Tactus)

# Each library is exported apart, so that a game needs only what the one that it links needs.
function(install_library name)
  set_target_properties(tactus_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS tactus_${name} ${ARGN} EXPORT ${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${name} NAMESPACE Tactus:: DESTINATION ${package_folder} FILE Tactus_${name}.cmake)
endfunction()

set_target_properties(tactus_proto PROPERTIES EXPORT_NAME private_proto)
install_library(client tactus_proto)
install_library(c)
if(TACTUS_IMPORT)
  install_library(import)
else()
  set(no_import PATTERN import.hpp EXCLUDE)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/lib/include/tactus TYPE INCLUDE ${no_import})

configure_file(TactusConfig.cmake.in TactusConfig.cmake @ONLY)
write_basic_package_version_file(TactusConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/TactusConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/TactusConfigVersion.cmake
        DESTINATION ${package_folder})

if(NOT WIN32)
  file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(tactus.pc.in tactus.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tactus.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
install(FILES copyright TYPE DOC)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # The notices of what is built into the C library, where Debian keeps them.
  set(built_in libsodium)
  if(TACTUS_IMPORT)
    list(APPEND built_in libfmt libuchardet nlohmann-json3 zlib1g)
  endif()
  foreach(name IN LISTS built_in)
    install(FILES /usr/share/doc/${name}-dev/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${name}.txt
            OPTIONAL)
  endforeach()
endif()

if(NOT TACTUS_DAEMON)
  return()
endif()

install(TARGETS tactus)
install(FILES ../../config/tactus.toml ../../config/show.toml DESTINATION ${CMAKE_INSTALL_DATADIR}/tactus/examples)
include(manual.cmake)

# systemd looks for a program in few places, so the unit gets its whole path, which is known only at the install.
install(CODE "set(source [[${PROJECT_SOURCE_DIR}/config/tactus.service]])
              set(draft [[${CMAKE_CURRENT_BINARY_DIR}/tactus.service]])
              set(program [[${CMAKE_INSTALL_BINDIR}/tactus]])")
install(SCRIPT service.cmake)

# The man page is made from the program's own --help.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(
    OUTPUT tactus.1
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:tactus> -DVERSION=${PROJECT_VERSION}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/man_page.cmake
    DEPENDS tactus man_page.cmake tactus.1.in
    VERBATIM)
  add_custom_target(man_page ALL DEPENDS tactus.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tactus.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

include(deb.cmake)
