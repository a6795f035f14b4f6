# tests/install/run builds these from outside the checkout. Here they only get their compile commands, for the linters.
enable_language(C)
add_library(install_consumers OBJECT EXCLUDE_FROM_ALL consumer/game.c consumer/game.cpp consumer/reader.cpp)
target_link_libraries(install_consumers PRIVATE Tactus::import)
