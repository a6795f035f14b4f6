add_library(tactus_actions STATIC song_request.cpp)
target_link_libraries(tactus_actions PUBLIC Tactus::client tactus_proto)
