file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(tactus_import STATIC ${sources})
add_library(Tactus::import ALIAS tactus_import)
target_link_libraries(tactus_import PUBLIC Tactus::client)

if(WIN32)
  target_sources(tactus_import PRIVATE ../platform/recode_windows.cpp)
  target_compile_definitions(tactus_import PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
else()
  find_package(Iconv REQUIRED)
  target_sources(tactus_import PRIVATE ../platform/recode_iconv.cpp)
  target_link_libraries(tactus_import PRIVATE Iconv::Iconv)
endif()

if(MINGW AND CMAKE_CROSSCOMPILING)
  # Two libraries work as headers alone, so this machine's serve, kept apart from its other headers.
  set(borrowed ${CMAKE_CURRENT_BINARY_DIR}/include)
  file(MAKE_DIRECTORY ${borrowed})
  foreach(header fmt/core.h nlohmann/json.hpp)
    cmake_path(GET header PARENT_PATH folder)
    find_path(TACTUS_${folder}_HEADERS ${header} PATHS /usr/local/include /usr/include
              NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(CREATE_LINK ${TACTUS_${folder}_HEADERS}/${folder} ${borrowed}/${folder} SYMBOLIC)
  endforeach()
  target_include_directories(tactus_import SYSTEM PRIVATE ${borrowed})
  target_compile_definitions(tactus_import PRIVATE FMT_HEADER_ONLY)

  # The other two are built once, since Debian has them only as source.
  set(built ${PROJECT_BINARY_DIR}/libraries)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/tools/windows/libraries ${built} COMMAND_ERROR_IS_FATAL ANY)
  list(APPEND CMAKE_FIND_ROOT_PATH ${built})
  set(ZLIB_USE_STATIC_LIBS ON)
else()
  find_package(fmt REQUIRED)
  find_package(nlohmann_json REQUIRED)
  target_link_libraries(tactus_import PRIVATE $<BUILD_INTERFACE:fmt::fmt-header-only>
                        $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endif()

find_package(ZLIB REQUIRED)
# By its path, so that an installed Tactus::import names it too.
find_path(TACTUS_uchardet_HEADERS uchardet.h PATH_SUFFIXES uchardet REQUIRED)
find_library(TACTUS_uchardet_LIBRARY uchardet REQUIRED)
target_include_directories(tactus_import SYSTEM PRIVATE ${TACTUS_uchardet_HEADERS})
target_link_libraries(tactus_import PRIVATE ${TACTUS_uchardet_LIBRARY} ZLIB::ZLIB)
