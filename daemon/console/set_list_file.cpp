#include "daemon/console/set_list_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/songs/files/file_names.hpp"
#include "daemon/songs/files/load_set.hpp"
#include "daemon/songs/files/m3u.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/file_url.hpp"
#include "lib/text/words.hpp"

namespace tactus::console {
namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;
using Options = std::vector<std::pair<std::string, std::string>>;

std::string_view name_of(Staging::Then then) {
  return Staging::then_names.at(static_cast<std::size_t>(then));
}

Json describe(const SongRequest& song) {
  std::string_view file =
      song.file.empty() && !song.staging.stems.empty() ? song.staging.stems.front().file : song.file;
  while (file.ends_with('/') || file.ends_with('\\')) file.remove_suffix(1);
  const std::string name = readable_name(platform::path_from_utf8(path_of_url(file)));
  Json json{
      {"name", song.staging.title.empty() ? name.substr(name.find_last_of("/\\") + 1) : song.staging.title},
      {"count_in", song.entrance.count_in}};
  json["then"] = song.staging.then ? name_of(*song.staging.then) : "";
  return json;
}

/// Those of the song that differ from what it had. An empty value is none.
Options changed_options(const Json& song, const SongRequest& before) {
  const Json had = describe(before);
  Options options;
  if (song.value("then", "") != had.value("then", "")) options.emplace_back("then", song.value("then", ""));
  if (const int bars = song.value("count_in", 0); bars != before.entrance.count_in)
    options.emplace_back("count_in", bars == 0 ? "" : std::to_string(bars));
  if (song.contains("file") && !song.value("difficulty", "").empty())
    options.emplace_back("difficulty", song["difficulty"]);
  for (const auto& [name, value] : options) {
    if (printable(value) != value) throw Error("the " + name + " has a control character in it");
    if (!value.empty()) SongRequest().set(name, value);
  }
  return options;
}

/// What the list at `list` calls a new song.
std::string name_in_list(const Json& song, const fs::path& list, const FileAccess& access) {
  std::string asked = song.at("file");
  if (asked == SongRequest::demo) return asked;
  const fs::path file = platform::absolute_path(access.locate(path_of_url(asked)));
  if (is_playlist(platform::utf8_of(file))) throw Error("a set list cannot hold another");
  const std::string name = name_in_chart(file, list);
  const bool leads_there = platform::same_file(
      platform::path_in(platform::absolute_path(list).parent_path(), platform::path_from_utf8(name)), file);
  if (!leads_there || printable(name) != name) return loadable_name(file);
  return name.starts_with('#') || trimmed(name) != name ? "./" + name : name;
}

void check_count(const Json& songs) {
  if (songs.empty()) throw Error("a set list needs a song");
  if (songs.size() > most_listed_songs)
    throw Error(fmt::format("a set list may have at most {} songs", most_listed_songs));
}

bool sets_option(std::string_view line, const std::string& name) {
  line = trimmed(line);
  if (!take_prefix(line, "#TACTUS:")) return false;
  std::string own = lower_case(trimmed(take_until(line, '=')));
  std::ranges::replace(own, '-', '_');
  return own == name;
}

/// The lines before the first song, each song's, and those after the last.
std::vector<Lines> parts_of(std::string_view text) {
  std::vector<Lines> parts(2);
  while (!text.empty()) {
    const std::string_view whole = take_until(text, '\n');
    const std::string_view line = trimmed(whole);
    const bool is_file = !line.empty() && !line.starts_with('#');
    const bool is_head = parts.size() == 2 && parts[1].empty() && !is_file && !line.starts_with("#EXTINF") &&
                         !line.starts_with("#TACTUS");
    (is_head ? parts.front() : parts.back()).emplace_back(whole);
    if (is_file) parts.emplace_back();
  }
  return parts;
}

}  // namespace

Json describe(std::span<const SongRequest> songs, const SetList& open) {
  Json list = Json::array();
  for (const SongRequest& song : songs) {
    const std::size_t index = list.size();
    Json& item = list.emplace_back(describe(song));
    item["was"] = index;
    // The file may have changed since it was loaded.
    if (index < open.size() && open.listed(index).request.file.ends_with(item["name"].get<std::string>()))
      item["name"] = open.listed(index).song.chart->title;
  }
  const auto usual = open.origin() ? open.origin()->staging.then : std::nullopt;
  return {{"songs", std::move(list)}, {"then", name_of(usual.value_or(Staging::Then::wait))}};
}

std::string arranged_m3u(std::string_view before, const fs::path& file, const Json& songs,
                         const FileAccess& access) {
  check_count(songs);
  const std::vector<SongRequest> old = before.empty() ? std::vector<SongRequest>{} : read_m3u(before);
  const std::vector<Lines> parts = parts_of(before.empty() ? "#EXTM3U\n" : before);
  std::string text;
  const auto add = [&](const Lines& lines) {
    for (const std::string& line : lines) text += line + '\n';
  };
  add(parts.front());
  for (const Json& song : songs) {
    const bool is_new = song.contains("file");
    const SongRequest had = is_new ? SongRequest{} : old.at(song.at("was"));
    Lines lines =
        is_new ? Lines{name_in_list(song, file, access)} : parts.at(song["was"].get<std::size_t>() + 1);
    for (const auto& option : changed_options(song, had)) {
      std::erase_if(lines, [&](const std::string& line) {
        return sets_option(line, option.first) ||
               (option.first == "then" && option.second.empty() && sets_option(line, "crossfade"));
      });
      if (!option.second.empty())
        lines.insert(lines.end() - 1, "#TACTUS:" + option.first + "=" + option.second);
    }
    add(lines);
  }
  add(parts.back());
  return text;
}

void arrange_configured_list(Setup::Draft& draft, const Json& songs, const FileAccess& access) {
  check_count(songs);
  const Settings settings = draft.settings();
  std::vector<std::size_t> order;
  std::vector<Options> options;
  for (std::size_t count = settings.set_list.size(); const Json& song : songs) {
    const bool is_new = song.contains("file");
    if (is_new)
      draft.text.append("song", {{"file", path_of_url(name_in_list(song, settings.config_file, access))}});
    order.push_back(is_new ? count++ : song.at("was").get<std::size_t>());
    options.push_back(changed_options(song, is_new ? SongRequest{} : settings.set_list.at(order.back())));
  }
  draft.text.arrange("song", order);
  for (std::size_t index = 0; index < options.size(); ++index) {
    for (const auto& [name, value] : options[index]) {
      const auto number = name == "count_in" ? parse_number(value) : std::nullopt;
      const ConfigText::Value typed = number ? ConfigText::Value{*number} : ConfigText::Value{value};
      draft.text.set({"song", index}, name, value.empty() ? std::nullopt : std::optional{typed});
      if (name == "then" && value.empty()) draft.text.set({"song", index}, "crossfade", std::nullopt);
    }
  }
}

fs::path new_list_file(const fs::path& folder, const std::string& name) {
  const std::string own(trimmed(name));
  if (own.empty() || own.starts_with('.') || printable(own) != own ||
      own.find_first_of("/\\:*?\"<>|") != std::string::npos)
    throw Error(R"(a set list needs a name with none of / \ : * ? " < > | in it, and no dot at its start)");
  fs::path file = folder / platform::path_from_utf8(is_playlist(own) ? own : own + ".m3u8");
  if (platform::facts_of(file).exists())
    throw Error("there is a set list named " + in_quotes(own) + " already");
  return file;
}

}  // namespace tactus::console
