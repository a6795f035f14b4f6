include(../js/node.cmake)

# support/browser.js and tools/packages.sh look for the same names.
find_program(TACTUS_CHROMIUM NAMES $ENV{TACTUS_CHROMIUM} chromium google-chrome)
if(NOT TACTUS_CHROMIUM)
  message(STATUS "Chromium is missing: no browser tests")
  return()
endif()
file(GLOB files CONFIGURE_DEPENDS *.test.js)
tactus_node_tests(browser ${files})
