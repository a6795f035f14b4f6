// One reader for each chart format. A reader throws `Error`, and need not sort what it reads.
#pragma once

#include <tactus/import.hpp>

namespace tactus::importing {

struct ImportRequest {
  ImportOptions options;
  std::string extension;  ///< In lower case, with its dot.
};

Chart read_cue_script(std::string_view text, const ImportRequest& request);
Chart read_labels(std::string_view text, const ImportRequest& request);
Chart read_bms(std::string_view text, const ImportRequest& request);
Chart read_simfile(std::string_view text, const ImportRequest& request);
Chart read_osu(std::string_view text, const ImportRequest& request);
Chart read_midi(std::string_view bytes, const ImportRequest& request);
/// The native chart, the tap beatmap or the frame chart.
Chart read_json_chart(std::string_view text, const ImportRequest& request);

/// Whether a table holds Audacity's labels, and not a cue script.
bool has_labels(std::string_view text);
std::vector<std::string> simfile_difficulties(std::string_view text);
/// Whether `wanted` is `name`, or the part of it after a style and a colon.
bool is_difficulty(std::string_view name, std::string_view wanted);

/// What `load_chart`, `load_replay` and `load_rules` make of a file's bytes.
Chart read_chart(std::string_view bytes, const ImportRequest& request);
Replay read_replay(std::string_view bytes);
Rules read_rules(std::string_view bytes);

}  // namespace tactus::importing
