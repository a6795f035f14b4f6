#include "daemon/console/setup.hpp"

#include <algorithm>
#include <tuple>

#include "daemon/app/config/presets.hpp"
#include "daemon/platform/folders.hpp"
#include "daemon/songs/files/file_names.hpp"
#include "lib/files/files.hpp"
#include "lib/platform/address_text.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/file_url.hpp"
#include "lib/text/words.hpp"

namespace tactus::console {
namespace {

namespace fs = std::filesystem;

std::string protocol_of(const OutputSettings& output) {
  const std::string tool = tool_of(output);
  return tool.substr(0, tool.find('@'));
}

Json describe(const OutputSettings& output) {
  std::string_view address = output.preset;
  const std::string preset = lower_case(trimmed(take_until(address, '@')));
  Json json{
      {"name", output.name}, {"preset", preset}, {"address", trimmed(address)}, {"tool", tool_of(output)}};
  if (!output.dmx.universes.empty()) json["universe"] = output.dmx.universes.front();
  return json;
}

Json describe_presets() {
  Json list = Json::array();
  for (const Preset& preset : presets()) {
    const OutputSettings output = parse_output(preset.name);
    list.push_back({{"name", preset.name},
                    {"about", preset.about()},
                    {"protocol", protocol_of(output)},
                    {"address", output.to.port != 0 ? platform::to_string(output.to) : ""}});
  }
  return list;
}

Json describe_sound(const Settings& settings) {
  Json routes = Json::object();
  for (auto [name, channels] : settings.engine.routes.all()) {
    for (int& channel : channels) ++channel;
    routes[name] = channels;
  }
  const auto channel = settings.device.input_channel;
  return {{"output", settings.device.name},
          {"input", settings.input_device},
          {"channel", channel ? Json(*channel) : Json()},
          {"routes", std::move(routes)}};
}

Json names_of(const std::vector<fs::path>& folders) {
  Json names = Json::array();
  for (const fs::path& folder : folders)
    names.push_back(loadable_name(platform::absolute_path(folder).lexically_normal()));
  return names;
}

}  // namespace

Settings Setup::Draft::settings() const {
  Overrule with_text = overrule;
  with_text.text = text.text();
  return read(with_text);
}

Settings Setup::change(const std::function<void(Draft&)>& edit) {
  std::optional<SeenFile> seen;
  if (!file_.empty()) seen.emplace(file_);
  const std::string before = !seen ? overrule_.text.value_or("")
                             : seen->exists()
                                 ? seen->text()
                                 : "# The console keeps its set-up here. You may edit it too.\nversion = 1\n";
  Draft draft{ConfigText(before), overrule_, seen ? seen->version() : "", read_};
  edit(draft);
  Settings settings = draft.settings();
  if (!seen) {
    draft.overrule.text = draft.text.text();
  } else if (draft.text.text() != ConfigText(before).text()) {
    platform::make_folders(file_.parent_path());
    seen->replace(draft.text.text());
  }
  overrule_ = std::move(draft.overrule);
  return settings;
}

Json describe(const Settings& settings, bool is_owner) {
  Json json{{"file", settings.config_file.empty()
                         ? Json()
                         : Json(printable_path(platform::absolute_path(settings.config_file)))},
            {"owner", is_owner},
            {"sound", describe_sound(settings)},
            {"presets", describe_presets()},
            {"outputs", Json::array()},
            {"midi_from", settings.midi_inputs},
            {"switches", Json::array()},
            {"media_folders", names_of(settings.media_folders)},
            {"library", names_of(settings.library)}};
  for (const OutputSettings& output : settings.engine.outputs) json["outputs"].push_back(describe(output));
  for (const Switch& one : settings.switches)
    json["switches"].push_back({{"message", one.message}, {"command", one.words}});
  return json;
}

Json describe(std::span<const DeviceInfo> devices) {
  Json list = Json::array();
  for (const DeviceInfo& device : devices) {
    list.push_back({{"name", device.name},
                    {"inputs", device.inputs},
                    {"outputs", device.outputs},
                    {"default_input", device.default_input},
                    {"default_output", device.default_output}});
  }
  return list;
}

Json list_folders(const std::string& path) {
  constexpr std::size_t most_listed = 2000;
  const fs::path folder = platform::real_path(path.empty() ? platform::user_home_folder()
                                                           : platform::path_from_utf8(path_of_url(path)));
  if (!platform::facts_of(folder).is_folder()) throw Error(in_quotes(path) + " is not a folder");
  Json inside = Json::array();
  std::ignore = platform::list_folder(folder, [&](const platform::FolderEntry& entry) {
    if (!entry.path.filename().native().starts_with('.') && platform::facts_of(entry.path).is_folder())
      inside.push_back({{"name", readable_name(entry.path.filename())}, {"path", loadable_name(entry.path)}});
    return inside.size() < most_listed;
  });
  return {{"path", loadable_name(folder)},
          {"parent", loadable_name(folder.parent_path())},
          {"folders", std::move(inside)}};
}

}  // namespace tactus::console
