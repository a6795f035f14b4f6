set(loops marks.cpp path.cpp print.cpp recogniser.cpp)
add_library(tactus_recognition STATIC ${loops} trace.cpp)
target_link_libraries(tactus_recognition PUBLIC tactus_detection PRIVATE tactus_media)
set_source_files_properties(${loops} PROPERTIES COMPILE_OPTIONS "${loop_options}")
