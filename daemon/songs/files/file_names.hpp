// A file's name is any bytes, while JSON, a chart and a web page hold only UTF-8.
#pragma once

#include <filesystem>
#include <string>

namespace tactus {

/// The name as its owner reads it, in UTF-8 and with forward slashes.
std::string readable_name(const std::filesystem::path& name);

/// What the chart saved as `chart` calls `file`: the way there from its folder, in UTF-8. From
/// another drive, that is its whole path.
std::string name_in_chart(const std::filesystem::path& file, const std::filesystem::path& chart);

/// UTF-8 by which `load` opens the file at this absolute path: the path itself if it can be, or else its URL.
std::string loadable_name(const std::filesystem::path& file);

}  // namespace tactus
