tactus_test(song SOURCES cue_keys_test.cpp game_songs_test.cpp load_song_test.cpp
            LIBRARIES tactus_song_files tactus_scratch Tactus::import PkgConfig::LIBZIP)
