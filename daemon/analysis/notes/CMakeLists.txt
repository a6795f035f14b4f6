add_library(tactus_notes STATIC
  bars.cpp
  hands.cpp
  hearing.cpp
  lanes.cpp
  level.cpp
  notes.cpp
  onset_sound.cpp
  onset_times.cpp
  repeats.cpp
  rhythm.cpp
)
target_link_libraries(tactus_notes PUBLIC tactus_analysis)
