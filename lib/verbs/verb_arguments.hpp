#pragma once

#include "lib/verbs/arguments.hpp"
#include "lib/verbs/verbs.hpp"

namespace tactus {

/// A command's arguments, read as its row describes them. Each method throws `Error`.
class VerbArguments {
 public:
  /// Both must outlive this.
  VerbArguments(const Verb& verb, const Command& command) : verb_(verb), command_(command) {}

  bool has(std::size_t index) const { return index < command_.arguments.size(); }
  double number(std::size_t index) const;
  bool toggle(std::size_t index) const { return switch_argument(command_, index); }
  std::string text(std::size_t index) const {
    return text_argument(command_, index, verb_.parameters[index].meaning);
  }
  std::span<const Argument> from(std::size_t index) const {
    return std::span(command_.arguments).subspan(std::min(index, command_.arguments.size()));
  }

 private:
  const Verb& verb_;
  const Command& command_;
};

}  // namespace tactus
