pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)
tactus_test(keysounds SOURCES mix_test.cpp LIBRARIES tactus_keysounds Tactus::import PkgConfig::SNDFILE)
