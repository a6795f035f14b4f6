// What people type in a TOML file that TOML refuses, but that has only one meaning.
#pragma once

#include <string>

namespace tactus {

/// Rewrites line `number` of `text` if it has a no-break space from a web page, a Windows path in double
/// quotes, a number with a decimal comma, or `True` or `False`. Returns whether that changed it.
bool mend_line(std::string& text, std::size_t number);

/// In double quotes, TOML reads the `\n` of `songs\new.ogg` as a line end. This gives the path back.
std::string with_backslashes(std::string_view path);

}  // namespace tactus
