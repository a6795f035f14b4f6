file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(tactus_import STATIC ${sources})
add_library(Tactus::import ALIAS tactus_import)
target_link_libraries(tactus_import PUBLIC Tactus::client)

if(WIN32)
  target_sources(tactus_import PRIVATE ../platform/recode_windows.cpp)
else()
  find_package(Iconv REQUIRED)
  target_sources(tactus_import PRIVATE ../platform/recode_iconv.cpp)
  target_link_libraries(tactus_import PRIVATE Iconv::Iconv)
endif()

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
target_link_libraries(tactus_import PRIVATE $<BUILD_INTERFACE:fmt::fmt-header-only>
                      $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

find_package(ZLIB REQUIRED)
# By its path, so that an installed Tactus::import names it too.
find_path(TACTUS_uchardet_HEADERS uchardet.h PATH_SUFFIXES uchardet REQUIRED)
find_library(TACTUS_uchardet_LIBRARY uchardet REQUIRED)
target_include_directories(tactus_import SYSTEM PRIVATE ${TACTUS_uchardet_HEADERS})
target_link_libraries(tactus_import PRIVATE ${TACTUS_uchardet_LIBRARY} ZLIB::ZLIB)
