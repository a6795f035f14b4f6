#include "daemon/actions/song_request.hpp"

#include <tactus/error.hpp>

#include "lib/time/text.hpp"
#include "lib/transport/arguments.hpp"
#include "lib/wire/chart_codec.hpp"
#include "lib/wire/tempo_codec.hpp"
#include "proto/messages.hpp"

namespace tactus {

void SongRequest::set(std::string_view name, std::string_view value) {
  const Command flag{std::string(name), {std::string(value)}};
  if (name == "chart") {
    chart = value;
  } else if (name == "difficulty") {
    difficulty = value;
  } else if (name == "medium") {
    medium = value;
  } else if (name == "seed") {
    seed = static_cast<std::uint32_t>(number_argument(flag, 0, "a number", 0, UINT32_MAX));
  } else if (name == "bpm") {
    bpm = Bpm{number_argument(flag, 0, "a tempo", 1, 1000)};
  } else if (name == "first-beat" || name == "first_beat") {
    first_beat = at_seconds(number_argument(flag, 0, "a time in seconds", -3600, 86400));
  } else if (name == "meter") {
    meter = parse_meter(value);
  } else {
    throw Error("load has no option " + in_quotes(name));
  }
}

SongRequest SongRequest::of(const Command& command) {
  SongRequest request{.file = text_argument(command, 0, "a file")};
  for (std::size_t i = 1; i < command.arguments.size(); ++i) {
    const std::string option = to_text(command.arguments[i]);
    const std::size_t sign = option.find('=');
    if (sign == std::string::npos) throw Error("load takes options like bpm=128, not " + in_quotes(option));
    request.set(option.substr(0, sign), option.substr(sign + 1));
  }
  return request;
}

LoadedSong LoadedSong::of(Song song) {
  if (!song.chart) return {std::move(song)};
  auto document = std::make_shared<const Document>(wire::encode_chart(*song.chart));
  if (document->bytes.size() > proto::max_document_bytes)
    throw Error("the chart takes more than 128 MiB to send");
  const std::uint64_t tempo_hash = wire::hash_of(song.chart->tempo);
  return {std::move(song), std::move(document), tempo_hash};
}

}  // namespace tactus
