system_sources(sources)
tactus_test(import SOURCES ${sources} LIBRARIES tactus_scratch Tactus::import PkgConfig::LIBZIP)
target_compile_definitions(import_test PRIVATE TACTUS_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
