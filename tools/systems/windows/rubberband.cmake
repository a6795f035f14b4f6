# Rubber Band from the one source that it offers for use without its own build or any other library.
cmake_minimum_required(VERSION 3.22)
project(rubberband CXX)

add_library(rubberband STATIC single/RubberBandSingle.cpp)
install(TARGETS rubberband)
install(DIRECTORY rubberband DESTINATION include)
