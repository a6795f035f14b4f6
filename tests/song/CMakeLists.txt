tactus_test(song SOURCES load_song_test.cpp LIBRARIES tactus_song tactus_scratch)
