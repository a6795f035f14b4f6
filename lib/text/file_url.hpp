// `file:` URLs, which can name any file in ASCII.
#pragma once

#include <string>
#include <string_view>

namespace tactus {

/// Of an absolute path with forward slashes, which may start with a drive or a share.
std::string file_url(std::string_view path);

/// The path that a `file://` URL names, with forward slashes. Any other text is a path already, and comes
/// back as it is.
std::string path_of_url(std::string_view name);

}  // namespace tactus
