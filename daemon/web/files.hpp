// The pages and the JavaScript library, which embed.cmake builds into the program.
#pragma once

#include <span>
#include <string_view>

namespace tactus::web {

struct File {
  std::string_view path;  ///< As served, like `/tactus/index.js`.
  std::string_view content;
};

std::span<const File> files();

}  // namespace tactus::web
