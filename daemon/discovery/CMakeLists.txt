add_library(tactus_discovery STATIC announcer.cpp browse.cpp dns.cpp)
target_link_libraries(tactus_discovery PUBLIC Tactus::client tactus_proto Threads::Threads PRIVATE tactus_platform)
