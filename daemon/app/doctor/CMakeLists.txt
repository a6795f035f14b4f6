find_package(nlohmann_json REQUIRED)

add_library(tactus_findings STATIC findings.cpp report.cpp)
target_link_libraries(tactus_findings PUBLIC Tactus::client PRIVATE fmt::fmt)

add_library(tactus_doctor STATIC probe.cpp probe_network.cpp probe_sound.cpp)
target_link_libraries(tactus_doctor PUBLIC tactus_config tactus_findings
                                    PRIVATE tactus_asio tactus_audio tactus_platform
                                            tactus_ports tactus_song_files nlohmann_json::nlohmann_json)
