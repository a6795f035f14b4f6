#include "daemon/outputs/shared_addresses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "lib/text/text.hpp"
#include "lib/verbs/arguments.hpp"

namespace tactus {
namespace {

/// Parts that are filled in one turn of the engine.
constexpr std::size_t most_fillings = 256;

/// The values that name something in a field, and that it may change on the way.
std::vector<Value> names_in(const Field& field) {
  if (const auto* scaled = std::get_if<Scaled>(&field))
    return scaled->value == Value::id ? std::vector{Value::id} : std::vector<Value>{};
  const auto* text = std::get_if<Template>(&field);
  return text ? text->folded_names() : std::vector<Value>{};
}

std::string words_of(std::span<const Value> names, const Values& values) {
  std::string words;
  for (const Value name : names) {
    for (const Argument& item : values.items(name)) words += (words.empty() ? "" : " ") + to_text(item);
  }
  return words;
}

}  // namespace

void SharedAddresses::configure(std::span<const OutputSettings> outputs) {
  std::vector<Part> parts;
  for (const OutputSettings& output : outputs) {
    for (const Mapping& mapping : output.mappings) {
      if (mapping.on != Mapping::On::cue || output.protocol != Protocol::osc) continue;
      const auto add = [&](const Field& field, bool is_address) {
        const std::vector<Value> names = names_in(field);
        // A message for one cue has only its arguments to confuse.
        const bool varies =
            std::ranges::any_of(names, [&](Value name) { return name != Value::id || mapping.name.empty(); });
        if (varies) parts.push_back({output.name, mapping.name, field, is_address});
      };
      add(mapping.address, true);
      for (const Field& field : mapping.arguments) add(field, false);
    }
  }
  if (parts == parts_) return;
  parts_ = std::move(parts);
  uses_.clear();
  start_round();
}

void SharedAddresses::add_chart(const std::shared_ptr<const Chart>& chart, const std::string& file) {
  chart_ = chart;
  file_ = std::hash<std::string>{}(file) | 1U;
  start_round();
}

void SharedAddresses::start_round() {
  ++round_;
  next_cue_ = 0;
  said_.clear();
  if (uses_.size() > most_remembered / 2) uses_.clear();
}

void SharedAddresses::add_live_cue(const std::string& id, std::span<const Argument> arguments) {
  look_at(id, arguments, 0);
}

std::vector<std::string> SharedAddresses::advance() {
  if (const auto chart = parts_.empty() ? nullptr : chart_.lock()) {
    for (std::size_t done = 0; done < most_fillings && next_cue_ < chart->cues.size();
         done += parts_.size()) {
      const Cue& cue = chart->cues[next_cue_++];
      look_at(cue.id, cue.arguments, file_);
    }
  }
  return std::exchange(warnings_, {});
}

void SharedAddresses::look_at(const std::string& id, std::span<const Argument> arguments, std::size_t file) {
  if (signal_of(id)) return;
  Values values;
  values[Value::id] = id;
  values.set_cue_arguments(arguments);
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const Part& part = parts_[i];
    if (!part.cue.empty() && part.cue != id) continue;
    const Use use{words_of(names_in(part.field), values), file, round_};
    const std::pair key{i, text_of(part.field, values)};
    const auto found = uses_.find(key);
    if (found == uses_.end() && uses_.size() == most_remembered) {
      say(fmt::format("there are over {} different cues, and the rest are not checked for shared addresses",
                      most_remembered));
    } else if (found == uses_.end()) {
      uses_.emplace(key, use);
    } else {
      Use& other = found->second;
      const bool is_past = other.round != round_;
      if (other.words != use.words && !(is_past && file != 0 && other.file == file)) {
        const bool of_another_song = is_past && other.file != 0 && other.file != file_;
        say(fmt::format("output {} cannot tell {}{} from {}: both {} {}; rename one", in_quotes(part.output),
                        in_quotes(other.words), of_another_song ? " of an earlier song" : "",
                        in_quotes(use.words), part.is_address ? "go to" : "are sent as",
                        in_quotes(key.second)));
      }
      if (is_past && file != 0) other = use;
    }
  }
}

void SharedAddresses::say(const std::string& text) {
  if (said_.size() == most_warnings || !said_.insert(text).second) return;
  warnings_.push_back(said_.size() < most_warnings ? text
                                                   : "there are more cues that an output cannot tell apart");
}

}  // namespace tactus
