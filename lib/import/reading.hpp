// What all the readers of people's files share: limits, words, numbers and errors that name their place.
#pragma once

#include <tactus/chart.hpp>
#include <tactus/error.hpp>

#include <filesystem>
#include <initializer_list>
#include <memory>
#include <streambuf>

#include "lib/files/files.hpp"
#include "lib/text/words.hpp"
#include "lib/time/text.hpp"

namespace tactus::importing {

inline constexpr std::size_t max_file_bytes = std::size_t{128} << 20;
/// Up to here, seconds in a double hold every nanosecond.
inline constexpr double max_seconds = 1e6;
inline constexpr std::int64_t max_bar = 1'000'000;

/// An error that names its line already.
class LineError : public Error {
 public:
  LineError(std::size_t line, const std::string& cause)
      : Error("line " + std::to_string(line) + ": " + cause) {}
};

/// Runs `work`, and adds `line` to an error that names none.
template <class Work>
auto on_line(std::size_t line, Work&& work) {
  try {
    return work();
  } catch (const LineError&) {
    throw;
  } catch (const Error& error) {
    throw LineError(line, error.what());
  }
}

/// Throws `Error` for a file that is missing, unreadable, empty or past the limit.
std::string read_file(const std::filesystem::path& path);
std::string read_file(const platform::HeldFile& file);

/// Fewer at the end of the file.
std::string read_up_to(std::streambuf& file, std::size_t bytes);

/// Runs `work`, and adds a file's name to any error.
template <class Work>
auto naming_file(const std::filesystem::path& path, Work&& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(printable_path(path) + ": " + error.what());
  }
}

/// Gives `read` the bytes of a file, and adds the file's name to any error.
template <class Read>
auto with_file(const std::filesystem::path& path, Read&& read) {
  return naming_file(path, [&] { return read(read_file(path)); });
}

/// Without spaces around it, no-break and ideographic ones included.
std::string_view stripped(std::string_view text);

/// Calls `visit(line, number)` for each line that is not blank, stripped. An error gets the line's number.
template <class Visit>
void for_each_line(std::string_view text, Visit&& visit) {
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = stripped(take_until(text, '\n'));
    if (!line.empty()) on_line(number, [&] { visit(line, number); });
  }
}

/// A number with a decimal point or a decimal comma.
std::optional<double> parse_decimal(std::string_view text);
/// These throw `Error`, calling the value `what`.
double decimal(std::string_view text, std::string_view what);
std::int64_t whole(double value, std::string_view what, std::int64_t low, std::int64_t high);
std::int64_t whole(std::string_view text, std::string_view what, std::int64_t low, std::int64_t high);
Position checked_position(double seconds);
Bpm chart_bpm(double value);
/// Nothing for a time outside any song, which is how games say that there is none.
std::optional<Position> preview_at(double seconds);
/// Throws `Error` if a list of `count` `things` has no room for one more.
void check_room(std::size_t count, std::size_t limit, std::string_view things);

/// Tells the chart's author of something that was not read as written. Past a few dozen, they are left out.
void warn(Chart& chart, std::string text);

void add_note(Chart& chart, const Note& note);
void add_cue(Chart& chart, Cue cue);
/// Gives the chart its tempo map, in the form that the native chart holds exactly.
void set_tempo(Chart& chart, const TempoPlan& plan);
/// A file's name with forward slashes, and no quotes or spaces around it. Read again, it stays the same.
std::string media_name(std::string_view text);

}  // namespace tactus::importing
