add_library(tactus_actions INTERFACE)
target_link_libraries(tactus_actions INTERFACE Tactus::client tactus_proto)
