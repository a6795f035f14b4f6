#include "lib/godot/native/calls.hpp"

#include <functional>
#include <map>
#include <tuple>

#include "lib/godot/native/functions.hpp"
#include "lib/godot/native/values.hpp"

namespace tactus::godot {
namespace {

using Arguments = std::span<const void* const>;

/// Makes a C function's parameters, in their order, from a script's arguments.
class Call {
 public:
  explicit Call(Arguments arguments) : arguments_(arguments) {}

  template <class Parameter>
  Parameter next() {
    using Pointed = std::remove_pointer_t<Parameter>;
    const bool is_size = std::is_same_v<Parameter, std::size_t> && has_size_;
    has_size_ =
        std::is_pointer_v<Parameter> && std::is_class_v<Pointed> && !Handle<std::remove_const_t<Pointed>>;
    Parameter parameter{};
    if constexpr (std::is_pointer_v<Parameter> && !std::is_const_v<Pointed> && !Handle<Pointed>) {
      parameter = &reader_.keep(Pointed{});
      reader_.size = sizeof *parameter;
      // A floater goes in and comes out.
      if constexpr (std::is_same_v<Pointed, TactusFloater>) reader_.read(take(), parameter);
      results_.emplace_back([parameter] { return to_script(*parameter); });
    } else if (!is_size) {
      reader_.read(take(), parameter);
    } else if constexpr (std::is_same_v<Parameter, std::size_t>) {
      parameter = reader_.size;
    }
    return parameter;
  }

  Variant results() const {
    if (results_.size() < 2) return results_.empty() ? Variant::of_flag(true) : results_.front()();
    Variant all = Variant::dictionary();
    for (std::size_t i = 0; i < results_.size(); ++i) all.set(to_script(i), results_[i]());
    return all;
  }

 private:
  Variant take() {
    if (taken_ == arguments_.size()) throw std::invalid_argument("an argument is missing");
    return Variant::copy_of(arguments_[taken_++]);
  }

  Arguments arguments_;
  std::size_t taken_ = 0;
  bool has_size_ =
      false;  ///< The parameter before was a struct. That tells a size from a ticket, of the same type.
  Reader reader_;
  std::vector<std::function<Variant()>> results_;
};

template <class Result, class... Parameters>
Variant call_with(Result (*function)(Parameters...), Arguments arguments) {
  Call call(arguments);
  // Braces are worked out from left to right.
  const Result result = std::apply(function, std::tuple<Parameters...>{call.next<Parameters>()...});
  if constexpr (std::is_same_v<Result, TactusResult>) {
    if (result < 0) throw std::runtime_error(tactus_error_message());
    return result == TACTUS_NONE ? Variant() : call.results();
  } else {
    return to_script(result);
  }
}

}  // namespace

Variant call(const std::string& name, Arguments arguments) {
  static const auto functions = [] {
    std::map<std::string, std::function<Variant(Arguments)>> all;
    each_function([&](const char* known, auto function) {
      all[known] = [function](Arguments given) { return call_with(function, given); };
    });
    return all;
  }();
  const auto found = functions.find(name);
  if (found == functions.end()) throw std::invalid_argument("the library has no function " + name);
  return found->second(arguments);
}

}  // namespace tactus::godot
