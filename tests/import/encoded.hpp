#pragma once

#include <string>

namespace tactus {

/// By the system's tables. `encoding` is as iconv names it.
std::string encoded(std::string text, const char* encoding);

}  // namespace tactus
