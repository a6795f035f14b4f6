// Files of the known sound from FFmpeg's encoders.
#pragma once

#include <sstream>
#include <string>

#include "tests/media/known_sound.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace tactus::test {

/// Makes files in a folder of its own.
class Encoder : public SoundFolder {
 public:
  /// Runs `ffmpeg -i INPUT OPTIONS NAME`. The word `FILM` among the options adds a picture.
  std::string ffmpeg(const std::string& input, const std::string& options, const std::string& name) const {
    Words command{"ffmpeg", "-nostdin", "-v", "error", "-y", "-i", input};
    std::istringstream words(options);
    for (std::string word; words >> word;) {
      if (word == "FILM") {
        command.insert(command.end(), {"-f", "lavfi", "-i", "testsrc=s=32x32:r=25:d=6"});
      } else {
        command.push_back(word);
      }
    }
    command.push_back(path(name));
    const Outcome outcome = run(command);
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
    return path(name);
  }

  /// The bytes of such a file of the known sound.
  std::string bytes(const std::string& name, const std::string& options, double seconds, int rate = 48'000,
                    int channels = 2) const {
    return bytes_of(ffmpeg(source(seconds, rate, channels), options, name));
  }
};

}  // namespace tactus::test
