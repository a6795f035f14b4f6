add_library(tactus_library STATIC library.cpp listing.cpp print_cache.cpp rekordbox.cpp)
target_include_directories(tactus_library SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
target_link_libraries(tactus_library PUBLIC tactus_recognition tactus_song_files PRIVATE Tactus::import fmt::fmt)
