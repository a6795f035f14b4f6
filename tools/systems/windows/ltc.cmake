# Stands in for libltc's own build, which needs autotools to be made.
cmake_minimum_required(VERSION 3.22)
project(ltc C)

add_library(ltc STATIC src/decoder.c src/encoder.c src/ltc.c src/timecode.c)
install(TARGETS ltc)
install(FILES src/ltc.h DESTINATION include)
