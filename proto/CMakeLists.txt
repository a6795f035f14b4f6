add_library(tactus_proto STATIC osc.cpp)
