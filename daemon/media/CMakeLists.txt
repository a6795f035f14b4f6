pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(SOXR REQUIRED IMPORTED_TARGET soxr)

add_library(tactus_media STATIC audio_file.cpp file_decoder.cpp resampler.cpp)
target_link_libraries(tactus_media PUBLIC Tactus::client PRIVATE tactus_platform PkgConfig::SNDFILE PkgConfig::SOXR fmt::fmt)
