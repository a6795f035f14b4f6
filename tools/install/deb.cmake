# The Debian package, which the target `package` builds. It needs dpkg-dev and file.
set(CPACK_PACKAGE_CONTACT "The Tactus authors" CACHE STRING "The package's maintainer, as NAME <ADDRESS>")

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME tactus)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "tells games, lights and visuals where the music is")
set(CPACK_PACKAGE_DESCRIPTION [[
Tactus plays a song or a set list, keeps a tempo or follows live audio, and
publishes beats, bars and cues over OSC, OS2L, MIDI, DMX, timecode and
Ableton Link. Games get the timeline ahead of time and judge hits locally.

This package holds the daemon, the C and C++ libraries with their headers, and
the bindings for Godot, JavaScript, Lua and C#.]])
# With this, the install sees the prefix that the files will have, and not the staging folder.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/deb_staged.cmake)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION sound)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# FFmpeg is loaded when it is needed, so the search for libraries cannot see it.
string(REGEX MATCH "^[0-9]+" avformat_major "${FFMPEG_libavformat_VERSION}")
set(CPACK_DEBIAN_PACKAGE_DEPENDS libavformat${avformat_major})
# PortAudio reaches a desktop's sound server through an ALSA plugin.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libasound2-plugins | pipewire-alsa, libsodium-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libuchardet-dev, zlib1g-dev, pkg-config")

# For packages that link the C library, and for the loader's cache.
get_target_property(c_version tactus_c SOVERSION)
file(CONFIGURE OUTPUT shlibs CONTENT "libtactus ${c_version} tactus (>= ${PROJECT_VERSION})\n")
file(CONFIGURE OUTPUT triggers CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_BINARY_DIR}/shlibs ${CMAKE_CURRENT_BINARY_DIR}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

include(CPack)
