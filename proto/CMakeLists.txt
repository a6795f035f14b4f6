add_library(tactus_proto STATIC messages.cpp osc.cpp osc_pattern.cpp)
