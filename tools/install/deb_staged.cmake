# Runs once the package's files are staged.
cmake_policy(VERSION 3.22)

# Without these CPack only warns, or guesses, and makes a package that names no dependencies.
find_program(shlibdeps dpkg-shlibdeps)
find_program(file_program file)
if(NOT shlibdeps OR NOT file_program)
  message(FATAL_ERROR "The package needs two tools: sudo apt install dpkg-dev file")
endif()

file(GLOB_RECURSE pages ${CPACK_TEMPORARY_DIRECTORY}/tactus.1)
foreach(page IN LISTS pages)
  execute_process(COMMAND gzip -9n ${page} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
