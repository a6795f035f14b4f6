add_library(tactus_client STATIC
  chart/chart.cpp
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
