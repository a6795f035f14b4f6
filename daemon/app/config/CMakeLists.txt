find_package(tomlplusplus REQUIRED)

file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/config/presets/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
set(presets "")
foreach(file ${files})
  get_filename_component(name ${file} NAME_WE)
  file(READ ${file} text)
  string(APPEND presets "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT presets.inc CONTENT "@presets@" @ONLY)

add_library(tactus_config STATIC
  config_file.cpp
  config_text.cpp
  dmx_config.cpp
  fields.cpp
  mapping_config.cpp
  mend_toml.cpp
  midi_config.cpp
  output_config.cpp
  presets.cpp
  settings.cpp
  sound_settings.cpp
  switch_config.cpp
  text_file.cpp
  toml_reading.cpp
  trims.cpp
  trims_file.cpp
)
target_include_directories(tactus_config PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tactus_config PUBLIC tactus_server tactus_audio PRIVATE tactus_origins tactus_platform Tactus::import tomlplusplus::tomlplusplus fmt::fmt)
