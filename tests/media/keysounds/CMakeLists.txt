pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)
tactus_test(keysounds SOURCES mix_test.cpp LIBRARIES tactus_keysounds tactus_scratch Tactus::import PkgConfig::SNDFILE)
