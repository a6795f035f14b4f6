add_library(tactus_keysounds STATIC mix.cpp)
target_link_libraries(tactus_keysounds PUBLIC tactus_media PRIVATE Tactus::import fmt::fmt)
