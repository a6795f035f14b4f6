// A set list as the console orders it. Each song keeps the lines that its author wrote for it.
#pragma once

#include "daemon/console/setup.hpp"

namespace tactus::console {

/// As `songs`, each one's `was`, which is its place, its `name`, and the `then` and `count_in` that it
/// states. As `then`, what follows the others. It reads no file: `open` has their titles.
Json describe(std::span<const SongRequest> songs, const SetList& open);

// The `songs` that these take are those, in their new order, and new ones by their `file`.

/// The text of the M3U file at `file`, which now has `before`.
std::string arranged_m3u(std::string_view before, const std::filesystem::path& file, const Json& songs,
                         const FileAccess& access);
void arrange_configured_list(Setup::Draft& draft, const Json& songs, const FileAccess& access);

/// Where a new list of that name goes in `folder`. No file has that name yet.
std::filesystem::path new_list_file(const std::filesystem::path& folder, const std::string& name);

}  // namespace tactus::console
