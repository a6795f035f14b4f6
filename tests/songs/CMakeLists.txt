tactus_test(song SOURCES load_song_test.cpp LIBRARIES tactus_songs tactus_scratch)
