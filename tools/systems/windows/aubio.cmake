# Stands in for aubio's own build, whose script does not run on today's Python.
cmake_minimum_required(VERSION 3.22)
project(aubio C)

file(GLOB_RECURSE sources src/*.c)
add_library(aubio STATIC ${sources})
target_include_directories(aubio PRIVATE src)
foreach(feature STDLIB_H STDIO_H MATH_H STRING_H ERRNO_H LIMITS_H STDARG_H C99_VARARGS_MACROS MEMCPY_HACKS)
  target_compile_definitions(aubio PRIVATE HAVE_${feature})
endforeach()
install(TARGETS aubio)
install(DIRECTORY src/ DESTINATION include/aubio FILES_MATCHING PATTERN *.h)
