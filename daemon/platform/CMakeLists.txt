system_sources(sources)
add_library(tactus_platform STATIC ${sources})
target_link_libraries(tactus_platform PUBLIC Tactus::client PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
