pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)

add_library(tactus_test_music STATIC EXCLUDE_FROM_ALL synthesis.cpp)
target_link_libraries(tactus_test_music PUBLIC tactus_analysis PkgConfig::SNDFILE)

tactus_test(detect
  SOURCES clicks_test.cpp detector_test.cpp follower_test.cpp form_test.cpp listening_test.cpp network_test.cpp
  LIBRARIES tactus_test_music rapidcheck)
target_compile_definitions(detect_test PRIVATE
  TACTUS_REFERENCES="${CMAKE_CURRENT_SOURCE_DIR}")

# The sanitizers bring their own allocator.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__GLIBC__ cstdlib HAS_GLIBC)
if(HAS_GLIBC AND NOT TACTUS_SANITIZE)
  tactus_test(detect_allocation SOURCES allocation_test.cpp LIBRARIES tactus_test_music)
else()
  # Never built, but clang-tidy needs its compile command.
  add_library(detect_allocation_lint OBJECT EXCLUDE_FROM_ALL allocation_test.cpp)
  target_link_libraries(detect_allocation_lint PRIVATE tactus_test_music Catch2::Catch2)
endif()
