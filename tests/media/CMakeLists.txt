add_subdirectory(demo)
add_subdirectory(keysounds)
tactus_test(audio_file SOURCES audio_file_test.cpp LIBRARIES tactus_media tactus_scratch)
