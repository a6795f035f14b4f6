#include "lib/import/archive.hpp"

#include <algorithm>
#include <utility>

#include "lib/import/encoding.hpp"
#include "lib/import/media_finder.hpp"
#include "lib/import/reading.hpp"

namespace tactus::importing {

Archive::Archive(std::unique_ptr<std::streambuf> file)
    : file_(std::move(file)), records_(read_zip_list(*file_, max_entries, max_list_bytes)) {
  for (std::size_t index = 0; index < records_.size(); ++index) {
    const ZipRecord& record = records_[index];
    const std::string name = media_name(readable_file_name(record.name));
    const bool is_from_macos = name.starts_with("._") || name.find("/._") != std::string::npos;
    if (name.ends_with('/') || is_from_macos) continue;
    for (const std::string& reading : readings_of(record.name))
      by_reading_.try_emplace(lower_case(media_name(reading)), entries_.size());
    entries_.push_back({name, index, record.size, record.checksum});
  }
}

const Archive::Entry* Archive::find(std::string_view folder, std::string_view name) const {
  const auto named = [&](const std::string& wanted) -> const Entry* {
    const auto found = std::ranges::find(entries_, wanted, &Entry::name);
    if (found != entries_.end()) return &*found;
    const auto loose = by_reading_.find(lower_case(wanted));
    return loose == by_reading_.end() ? nullptr : &entries_[loose->second];
  };
  const std::string path = media_name(name);
  for (const std::string& tail : {path, path.substr(path.rfind('/') + 1)}) {
    for (const std::string& wanted : names_for_audio(std::string(folder) + tail)) {
      if (const Entry* entry = named(wanted)) return entry;
    }
  }
  return nullptr;
}

std::unique_ptr<std::streambuf> Archive::open(const Entry& entry) const {
  const std::string name = in_quotes(entry.name);
  if (entry.size > max_entry_bytes)
    throw Error(name + " unpacks to more than the limit of " + std::to_string(max_entry_bytes >> 20) +
                " MiB");
  return unzip(*file_, records_[entry.index], name);
}

std::string Archive::read(const Entry& entry) const {
  const auto file = open(entry);
  std::string bytes;
  // In steps, so that a false size costs no memory. The checksum is checked at the end.
  while (file->sgetc() != std::streambuf::traits_type::eof()) bytes += read_up_to(*file, file->in_avail());
  return bytes;
}

}  // namespace tactus::importing
