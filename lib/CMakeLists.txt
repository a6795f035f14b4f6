add_library(tactus_client STATIC
  chart/chart.cpp
  judge/attempt.cpp
  judge/calibration.cpp
  judge/follower.cpp
  judge/judge.cpp
  judge/referee.cpp
  judge/replay.cpp
  judge/rules.cpp
  judge/scoresheet.cpp
  time/tempo_map.cpp
  time/tempo_plan.cpp
  time/text.cpp
  timeline/event_cursor.cpp
  timeline/timeline.cpp
  transport/arguments.cpp
  wire/chart_codec.cpp
  wire/tempo_codec.cpp
)
add_library(Tactus::client ALIAS tactus_client)
target_include_directories(tactus_client PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_compile_features(tactus_client PUBLIC cxx_std_20)
target_link_libraries(tactus_client PRIVATE tactus_proto Threads::Threads)

if(TACTUS_IMPORT)
  add_subdirectory(import)
endif()
