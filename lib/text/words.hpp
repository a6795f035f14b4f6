// Words in ASCII, whatever the locale.
#pragma once

#include <string>
#include <string_view>

namespace tactus {

/// Removes from `text` all up to and including the first `separator`, and returns what came before that.
std::string_view take_until(std::string_view& text, char separator);

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr char to_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}
constexpr bool is_letter(char letter) { return to_lower(letter) >= 'a' && to_lower(letter) <= 'z'; }
std::string lower_case(std::string_view text);
/// These ignore the case of ASCII letters.
bool same_word(std::string_view a, std::string_view b);
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);
bool contains_word(std::string_view text, std::string_view word);
/// Removes `prefix` from `text`, if that starts with it.
bool take_prefix(std::string_view& text, std::string_view prefix);

}  // namespace tactus
