add_library(tactus_client STATIC
  calibration/calibration.cpp
  calibration/calibration_text.cpp
  chart/chart.cpp
  chart/scroll.cpp
  chart/sections.cpp
  chase/chase.cpp
  chase/envelope.cpp
  chase/landing.cpp
  client/chart_reader.cpp
  client/client.cpp
  client/clock_sync.cpp
  client/command_queue.cpp
  client/connection.cpp
  client/documents.cpp
  client/held_timelines.cpp
  client/frame.cpp
  client/offline_clock.cpp
  client/playhead.cpp
  client/session.cpp
  client/way_ahead.cpp
  files/files.cpp
  judge/attempt.cpp
  judge/beat_judge.cpp
  judge/beat_ticks.cpp
  judge/live_attempt.cpp
  judge/judge.cpp
  judge/points.cpp
  judge/referee.cpp
  judge/replay.cpp
  judge/rules.cpp
  judge/rules_check.cpp
  judge/scoresheet.cpp
  judge/windows.cpp
  motion/approach.cpp
  motion/buoyancy.cpp
  motion/pulse.cpp
  platform/address.cpp
  text/decimal.cpp
  text/file_url.cpp
  text/text.cpp
  text/words.cpp
  time/duration.cpp
  time/frame_label.cpp
  time/grid.cpp
  time/segments.cpp
  time/tempo_map.cpp
  time/tempo_plan.cpp
  time/text.cpp
  timeline/cue_cursor.cpp
  timeline/division.cpp
  timeline/event_cursor.cpp
  timeline/tick_cursor.cpp
  timeline/ticks.cpp
  timeline/timeline.cpp
  timeline/way.cpp
  transport/metronome.cpp
  transport/retime.cpp
  transport/schedule.cpp
  transport/song.cpp
  transport/song_transport.cpp
  transport/tap_tempo.cpp
  transport/transport.cpp
  transport/waiting_list.cpp
  verbs/arguments.cpp
  verbs/song_request.cpp
  verbs/table.cpp
  verbs/verbs.cpp
  wire/chart_codec.cpp
  wire/command_codec.cpp
  wire/tempo_codec.cpp
  wire/timeline_codec.cpp
)
add_library(Tactus::client ALIAS tactus_client)
target_include_directories(tactus_client PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(tactus_client PUBLIC cxx_std_20)
target_link_libraries(tactus_client PRIVATE tactus_proto Threads::Threads)
if(WIN32)
  target_sources(tactus_client PRIVATE platform/crypto_windows.cpp platform/udp_socket_windows.cpp)
  target_sources(tactus_client PRIVATE platform/disk_windows.cpp platform/file_fault_windows.cpp platform/path_windows.cpp)
  target_link_libraries(tactus_client PRIVATE bcrypt ws2_32)
else()
  target_sources(tactus_client PRIVATE platform/disk_posix.cpp platform/path_posix.cpp)
  pkg_check_modules(TACTUS_SODIUM REQUIRED IMPORTED_TARGET libsodium)
  target_sources(tactus_client PRIVATE platform/crypto_sodium.cpp platform/udp_socket_posix.cpp)
  target_link_libraries(tactus_client PRIVATE PkgConfig::TACTUS_SODIUM)
  if(APPLE)
    target_sources(tactus_client PRIVATE platform/socket_calls_darwin.cpp)
    # Without this, macOS hides the options that tell which IPv6 address a datagram came to.
    target_compile_definitions(tactus_client PRIVATE __APPLE_USE_RFC_3542)
  else()
    target_sources(tactus_client PRIVATE platform/socket_calls_linux.cpp)
  endif()
endif()

if(TACTUS_IMPORT)
  add_subdirectory(import)
endif()
add_subdirectory(c)
if(PROJECT_IS_TOP_LEVEL AND NOT APPLE AND NOT TACTUS_SANITIZE)
  add_subdirectory(godot)
endif()
if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_subdirectory(examples)
endif()
