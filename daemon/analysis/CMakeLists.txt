pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)

add_library(tactus_analysis STATIC
  analysis.cpp
  bar_path.cpp
  beat_path.cpp
  cache.cpp
  click_log.cpp
  click_track.cpp
  evidence_log.cpp
  file_listener.cpp
  grid_fit.cpp
  live_run.cpp
  onset_period.cpp
  own_files.cpp
  progress_line.cpp
  sections.cpp
  stated_meter.cpp
  svg.cpp
)
target_link_libraries(tactus_analysis PUBLIC tactus_detection tactus_media PRIVATE tactus_platform PkgConfig::SNDFILE fmt::fmt)
