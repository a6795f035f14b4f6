# It links only what a game does, so on Windows it has no manifest to help it with names.
system_sources(sources)
tactus_test(files SOURCES ${sources} LIBRARIES Tactus::import tactus_scratch)
