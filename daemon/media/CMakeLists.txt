pkg_check_modules(FFMPEG REQUIRED libavformat>=59.27 libavcodec libavutil)
c_library(soxr soxr.h)

add_library(tactus_media STATIC
  audio_file.cpp
  demuxer.cpp
  encoder_delay.cpp
  ffmpeg.cpp
  file_decoder.cpp
  file_marks.cpp
  frame_counter.cpp
  packet_decoder.cpp
  packet_table.cpp
  part_reader.cpp
  resampler.cpp
  survey.cpp
  survey_bare_frames.cpp
  survey_stream.cpp
  tag_text.cpp
)
# Only its headers: ffmpeg.cpp loads the libraries.
target_include_directories(tactus_media SYSTEM PRIVATE ${FFMPEG_INCLUDE_DIRS})
target_link_libraries(tactus_media PUBLIC Tactus::client PRIVATE Tactus::import tactus_platform C::soxr fmt::fmt)
if(APPLE)
  # pkg-config names the folder of one version, which an upgrade removes. This finds the one that Homebrew links it into.
  find_library(TACTUS_AVFORMAT avformat REQUIRED)
  cmake_path(GET TACTUS_AVFORMAT PARENT_PATH ffmpeg_folder)
  target_link_options(tactus_media INTERFACE LINKER:-rpath,${ffmpeg_folder})
endif()
