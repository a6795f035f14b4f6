add_library(tactus_c SHARED
  boundary.cpp calibrator.cpp chart.cpp client.cpp constants.cpp difficulties.cpp files.cpp frame.cpp
  beat_judge.cpp judge.cpp motion.cpp
)
add_library(Tactus::c ALIAS tactus_c)
target_include_directories(tactus_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib/include>)
target_compile_definitions(tactus_c PRIVATE TACTUS_VERSION="${PROJECT_VERSION}")
if(TACTUS_IMPORT)
  target_link_libraries(tactus_c PRIVATE Tactus::import)
  set_source_files_properties(files.cpp PROPERTIES COMPILE_DEFINITIONS TACTUS_HAS_IMPORT)
endif()
target_link_libraries(tactus_c PRIVATE Tactus::client)

# The interface only grows, so the soname stays at 1 whatever the version.
set_target_properties(tactus_c PROPERTIES OUTPUT_NAME tactus SOVERSION 1 DEFINE_SYMBOL TACTUS_C_EXPORTS)
if(MINGW)
  # One file, under the name that engines look for.
  set_target_properties(tactus_c PROPERTIES PREFIX "")
elseif(APPLE)
  target_link_options(tactus_c PRIVATE "-Wl,-exported_symbols_list,${CMAKE_CURRENT_SOURCE_DIR}/exports_darwin.txt")
  set_target_properties(tactus_c PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports_darwin.txt
                        INSTALL_NAME_DIR @rpath BUILD_WITH_INSTALL_NAME_DIR ON)
elseif(NOT WIN32)
  target_link_options(tactus_c PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  set_target_properties(tactus_c PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

if(NOT WIN32)
  # A game ships this one file, so other libraries go into it. Each archive comes before the shared library that the
  # C++ libraries name, which is then not needed. Only with hidden symbols do Debian's archives fit a shared library.
  set(held sodium)
  if(TACTUS_IMPORT)
    # zlib is part of macOS.
    list(APPEND held uchardet)
    if(NOT APPLE)
      list(APPEND held z)
    endif()
  endif()
  foreach(name IN LISTS held)
    find_library(TACTUS_${name}_ARCHIVE lib${name}.a)
    if(TACTUS_${name}_ARCHIVE)
      target_link_libraries(tactus_c PRIVATE ${TACTUS_${name}_ARCHIVE})
    else()
      message(NOTICE "This system has no lib${name}.a, so the C library will need its shared ${name}.")
    endif()
  endforeach()
  target_link_options(tactus_c PRIVATE LINKER:$<IF:$<BOOL:${APPLE}>,-dead_strip_dylibs,--as-needed>)
endif()
