# What every build for Windows needs, and for one by MinGW on Linux, its libraries too.
add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
if(MSVC)
  add_compile_options(/bigobj /Zc:preprocessor)
  # Without the second, fmt 12.2's core.h has no `format`.
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS FMT_DEPRECATED_HEAVY_CORE)
  return()
endif()

# g++ 12 gives these warnings inside std::string for correct code.
add_compile_options(-Wa,-mbig-obj -Wno-array-bounds -Wno-stringop-overread -Wno-stringop-overflow)
# MinGW's runtime goes inside, so that nothing need be installed.
add_link_options(-static $<$<CONFIG:Release>:-s>)
if(TACTUS_DAEMON)
  enable_language(RC)
endif()
if(NOT CMAKE_CROSSCOMPILING OR NOT TACTUS_IMPORT)
  return()
endif()

set(cache $ENV{XDG_CACHE_HOME})
if(NOT cache)
  set(cache $ENV{HOME}/.cache)
endif()
string(REGEX MATCH "^[0-9]+" compiler ${CMAKE_CXX_COMPILER_VERSION})
set(TACTUS_WINDOWS_LIBRARIES ${cache}/tactus/windows/gcc-${compiler} CACHE PATH "Where the libraries are kept")

set(groups import)
if(TACTUS_DAEMON)
  list(APPEND groups daemon)
endif()
if(TACTUS_DAEMON AND TACTUS_TESTS)
  list(APPEND groups tests)
endif()
execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/libraries ${TACTUS_WINDOWS_LIBRARIES} ${groups}
                COMMAND_ERROR_IS_FATAL ANY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/libraries)

list(PREPEND CMAKE_FIND_ROOT_PATH ${TACTUS_WINDOWS_LIBRARIES})
include_directories(SYSTEM ${TACTUS_WINDOWS_LIBRARIES}/include)
set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
set(ZLIB_USE_STATIC_LIBS ON)
add_compile_definitions(ZIP_STATIC)
set(ENV{PKG_CONFIG_LIBDIR} ${TACTUS_WINDOWS_LIBRARIES}/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
set(PKG_CONFIG_ARGN --static)

# FFmpeg is loaded when it is needed, from beside the program or from the path.
file(GLOB TACTUS_SHIPPED_DLLS ${TACTUS_WINDOWS_LIBRARIES}/bin/av*.dll)
file(COPY ${TACTUS_SHIPPED_DLLS} DESTINATION ${PROJECT_BINARY_DIR})
set(CMAKE_CROSSCOMPILING_EMULATOR env WINEPATH=${PROJECT_BINARY_DIR} wine)
