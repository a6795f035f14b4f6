#include "daemon/songs/files/song_files.hpp"

#include <tactus/import.hpp>

#include <algorithm>
#include <tuple>

#include "daemon/actions/routes.hpp"
#include "daemon/songs/files/file_names.hpp"
#include "lib/files/files.hpp"
#include "lib/import/media_finder.hpp"
#include "lib/platform/path.hpp"
#include "lib/verbs/limits.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;

/// In order, but for hidden ones.
template <class Test>
std::vector<fs::path> files_in(const fs::path& folder, const FileAccess& access, Test is_wanted) {
  std::vector<fs::path> files;
  if (!access.may_open(folder)) return files;
  std::ignore = platform::list_folder(folder, [&](const platform::FolderEntry& entry) {
    if (!entry.path.filename().native().starts_with('.') && is_wanted(entry.path) &&
        platform::facts_of(entry.path).is_file() && access.may_open(entry.path))
      files.push_back(entry.path);
    return files.size() <= limits::most_stems;
  });
  std::ranges::sort(files);
  return files;
}

/// "Count On Me - Bass" and "Count On Me - Keys" are "Bass" and "Keys".
void drop_common_start(std::vector<StemRequest>& stems) {
  if (stems.size() < 2) return;
  std::string_view common = stems.front().name;
  for (const StemRequest& stem : stems)
    common = common.substr(
        0, static_cast<std::size_t>(std::ranges::mismatch(common, stem.name).in1 - common.begin()));
  const std::size_t size = common.find_last_of(" _-.") + 1;
  if (std::ranges::any_of(stems, [&](const StemRequest& stem) { return stem.name.size() == size; })) return;
  for (StemRequest& stem : stems) stem.name.erase(0, size);
}

std::vector<StemRequest> stems_in(const fs::path& folder, const FileAccess& access) {
  std::vector<StemRequest> stems;
  for (const fs::path& file : files_in(folder, access, [](const fs::path& one) {
         return importing::is_audio(importing::extension_of_file(one));
       }))
    stems.push_back({readable_name(file.stem()), platform::utf8_of(file)});
  if (stems.empty())
    throw Error(printable_path(folder) + ": not a file, but a folder, and it holds no stems");
  drop_common_start(stems);
  // A song that is alone in its folder is no guide, whatever it is called.
  if (stems.size() == 1) stems.front().name = "main";
  return stems;
}

/// The beat is easiest to hear in the click, and then in the drums.
int rank_for_beat(const StemRequest& stem) {
  if (has_word(stem.name, "click") || has_word(stem.name, "metronome")) return 0;
  return contains_word(stem.name, "drum") ? 1 : names_guide(stem.name) ? 3 : 2;
}

}  // namespace

SongRequest with_stems(SongRequest request, const FileAccess& access) {
  std::vector<StemRequest>& stems = request.staging.stems;
  for (StemRequest& stem : stems) {
    if (stem.name.empty()) stem.name = readable_name(platform::path_from_utf8(stem.file).stem());
  }
  if (!request.file.empty() && request.file != SongRequest::demo) {
    if (const fs::path folder = access.locate(request.file); platform::facts_of(folder).is_folder()) {
      std::ranges::move(stems_in(folder, access), std::back_inserter(stems));
      if (request.staging.title.empty())
        request.staging.title = readable_name(platform::real_path(folder).filename());
      request.file.clear();
    }
  }
  if (stems.size() > limits::most_stems) throw Error("a song may have at most 64 stems");
  if (request.file.empty() && !stems.empty()) request.file = std::ranges::min(stems, {}, rank_for_beat).file;
  if (request.file.empty() && !stems.empty()) throw Error("a stem needs a file, or its song does");
  return request;
}

std::vector<fs::path> charts_beside(const fs::path& song, const FileAccess& access) {
  const bool is_folder = platform::facts_of(song).is_folder();
  const fs::path whole = is_folder ? platform::real_path(song) : song;
  const std::string name = platform::utf8_of(is_folder ? whole.filename() : whole.stem());
  std::vector<fs::path> charts;
  for (const std::string extension : {".json", ".csv", ".txt"}) {
    std::vector<fs::path> found =
        files_in(whole.has_parent_path() ? whole.parent_path() : ".", access, [&](const fs::path& file) {
          return same_word(platform::utf8_of(file.filename()), name + extension);
        });
    if (found.empty() && is_folder)
      found = files_in(whole, access,
                       [&](const fs::path& file) { return importing::extension_of_file(file) == extension; });
    if (!found.empty()) charts.push_back(found.front());
  }
  return charts;
}

}  // namespace tactus
