pkg_check_modules(TOML REQUIRED IMPORTED_TARGET tomlplusplus)

add_library(tactus_config STATIC config_file.cpp mend_line.cpp settings.cpp text_file.cpp)
target_link_libraries(tactus_config PUBLIC tactus_engine tactus_audio PRIVATE Tactus::import PkgConfig::TOML fmt::fmt)
