# All of the daemon that is pure logic, and so runs in the simulator.
find_package(nlohmann_json REQUIRED)

add_library(tactus_engine STATIC
  ../audio/audio_clock.cpp
  ../net/chunk_sender.cpp
  ../net/client_server.cpp
  ../net/gate.cpp
  ../net/plain_server.cpp
  ../net/publication.cpp
  ../net/subscribers.cpp
  ../outputs/artnet_driver.cpp
  ../outputs/event_feed.cpp
  ../outputs/link_driver.cpp
  ../outputs/midi_driver.cpp
  ../outputs/os2l_driver.cpp
  ../outputs/osc_driver.cpp
  ../outputs/outputs.cpp
  ../outputs/signals.cpp
  ../outputs/template.cpp
  ../outputs/values.cpp
  ../song/song_request.cpp
  engine.cpp
  link_following.cpp
  listening.cpp
  sound_planner.cpp
  sources.cpp
  status.cpp
)
target_link_libraries(tactus_engine PUBLIC Tactus::client tactus_proto tactus_detect
                                    PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
