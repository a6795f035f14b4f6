// The settings, as the console shows and changes them.
#pragma once

#include "daemon/app/config/config_text.hpp"
#include "daemon/app/config/settings.hpp"
#include "daemon/console/show_files.hpp"

namespace tactus::console {

/// The configuration, and what the console has overruled of the flags. Use it from one thread.
class Setup {
 public:
  /// `file` is the configuration's. With none, changes last as long as this does.
  Setup(ReadSettings read, std::filesystem::path file) : read_(std::move(read)), file_(std::move(file)) {}

  Settings read() const { return read_(overrule_); }
  /// As a `SeenFile` gives it.
  std::string version() const { return file_.empty() ? "" : SeenFile(file_).version(); }

  /// A change that has yet to be saved.
  struct Draft {
    ConfigText text;
    Overrule overrule;
    std::string version;
    const ReadSettings& read;

    Settings settings() const;
  };
  /// Saves what `edit` makes of the draft, and gives the settings. If they are faulty, nothing has changed.
  Settings change(const std::function<void(Draft&)>& edit);

 private:
  ReadSettings read_;
  std::filesystem::path file_;
  Overrule overrule_;
};

/// For the page of the set-up. Only the daemon's own user, `is_owner`, may change its folders.
Json describe(const Settings& settings, bool is_owner);
Json describe(std::span<const DeviceInfo> devices);
/// The folders in the one at `path`, or in the user's home.
Json list_folders(const std::string& path);

// Each of these is one form of that page.
void set_sound(Setup::Draft& draft, const Json& request, std::span<const DeviceInfo> devices);
void set_output(Setup::Draft& draft, const Json& request);
void set_midi_input(Setup::Draft& draft, const Json& request);
void set_switch(Setup::Draft& draft, const Json& request, bool is_owner);
void set_pad(Setup::Draft& draft, const Json& request, bool is_owner);
void set_folder(Setup::Draft& draft, const Json& request);

}  // namespace tactus::console
