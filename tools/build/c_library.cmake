# c_library(NAME HEADER) makes the target C::NAME, of a library that not every system describes to pkg-config.
function(c_library name header)
  find_path(TACTUS_${name}_HEADERS ${header} PATH_SUFFIXES ${name} REQUIRED)
  find_library(TACTUS_${name}_LIBRARY ${name} REQUIRED)
  add_library(C::${name} INTERFACE IMPORTED)
  target_include_directories(C::${name} INTERFACE ${TACTUS_${name}_HEADERS})
  target_link_libraries(C::${name} INTERFACE ${TACTUS_${name}_LIBRARY})
endfunction()
