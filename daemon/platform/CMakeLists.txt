add_library(tactus_platform STATIC file_posix.cpp folders_posix.cpp jack_posix.cpp library_posix.cpp
                                   machine_posix.cpp privileges_posix.cpp process_posix.cpp
                                   sound_devices_posix.cpp users_linux.cpp)
target_link_libraries(tactus_platform PUBLIC Tactus::client PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
