// A switch or a pad from its words, as in "cc 64 channel 2" and "seek Chorus --at bar".
#include <iomanip>
#include <sstream>

#include "daemon/app/config/settings.hpp"
#include "lib/import/typed_argument.hpp"
#include "lib/text/text.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

void read_message(Switch& mapped, std::string_view message) {
  // `cc64` is `cc 64`.
  std::string spaced;
  for (const char letter : lower_case(message)) {
    if (!spaced.empty() && is_letter(spaced.back()) && is_digit(letter)) spaced += ' ';
    spaced += letter;
  }
  std::istringstream words(spaced);
  std::string word;
  words >> word;
  if (!is_one_of(word, {"note", "cc", "controller", "program", "pc"}))
    throw Error(in_quotes(message) + " is not a MIDI message like note 60, cc 64 or program 3 channel 2");
  mapped.kind = word == "note"          ? Switch::Kind::note
                : word.starts_with('c') ? Switch::Kind::controller
                                        : Switch::Kind::program;
  while (words >> word) {
    if (word == "off" && mapped.kind != Switch::Kind::program) {
      mapped.on_release = true;
    } else if (is_one_of(word, {"channel", "ch"})) {
      words >> word;
      mapped.channel = whole_in(word, 1, 16) - 1;
    } else if (mapped.number) {
      throw Error(in_quotes(word) + " has no meaning there: a message is like note 60 channel 2");
    } else {
      mapped.number = whole_in(word, 0, 127);
    }
  }
}

void read_command(Switch& mapped, const std::string& text) {
  constexpr double largest = 1e7;
  Command& command = mapped.command;
  std::istringstream words(text);
  words >> command.verb;
  // A backslash is itself, as in a path.
  for (std::string word; words >> std::quoted(word, '"', '\0');) {
    const std::size_t dots = word.find("..");
    if (word == "--at" || word.starts_with("--at=")) {
      word.erase(0, 5);
      if (word.empty()) words >> word;
      if (word != "beat" && word != "bar") throw Error("--at needs beat or bar");
      command.at = word == "bar" ? At::bar : At::beat;
    } else if (word.starts_with('{') && word.ends_with('}') && dots != std::string::npos && !mapped.knob) {
      mapped.knob = {command.arguments.size(), number_in(word.substr(1, dots - 1), -largest, largest),
                     number_in(word.substr(dots + 2, word.size() - dots - 3), -largest, largest)};
      command.arguments.emplace_back();
    } else {
      command.arguments.push_back(command.verb == "cue" && !command.arguments.empty() ? typed_argument(word)
                                                                                      : Argument{word});
    }
  }
}

}  // namespace

Switch parse_switch(std::string_view message, const std::string& command) {
  Switch mapped{.message = std::string(message), .words = command};
  read_message(mapped, message);
  read_command(mapped, command);
  // A fault shows now, and not under a foot.
  for (const int value : {0, 127}) parse_order(mapped.command_for(value));
  return mapped;
}

Pad parse_pad(const std::string& name, const std::string& command) {
  if (trimmed(name).empty() || name.size() > Pad::longest_name)
    throw Error("a pad's name must have 1 to 64 bytes");
  Switch mapped;
  read_command(mapped, command);
  if (mapped.knob) throw Error("a pad has no knob to turn");
  if (parse_order(mapped.command).is<verb::PressPad>()) throw Error("a pad cannot press another");
  return {name, mapped.command, command};
}

}  // namespace tactus
