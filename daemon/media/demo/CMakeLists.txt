add_library(tactus_demo STATIC demo.cpp instruments.cpp score.cpp)
target_link_libraries(tactus_demo PUBLIC Tactus::client)
