# system_sources(VARIABLE) lists this folder's C++ sources, less those of other systems. A source that is for some
# systems only has a name that ends in _linux, _darwin, _posix (both of these) or _windows.
function(system_sources variable)
  if(WIN32)
    set(others linux|darwin|posix)
  elseif(APPLE)
    set(others linux|windows)
  else()
    set(others darwin|windows)
  endif()
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "_(${others})\\.cpp$")
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()
