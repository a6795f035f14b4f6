// The extension has one class, with one function: `TactusNative.invoke(name, arguments...)`. The addon's
// scripts make classes of that. A failure comes back as a dictionary with the key `failure`.
#include <tactus/tactus.h>

#include <stdexcept>

#include "lib/godot/native/calls.hpp"

namespace tactus::godot {
namespace {

constexpr const char* class_name = "TactusNative";

Variant answer(std::span<const void* const> arguments) {
  try {
    if (arguments.empty()) throw std::invalid_argument("a function's name is needed");
    return call(Variant::copy_of(arguments[0]).text(), arguments.subspan(1));
  } catch (const std::exception& error) {
    Variant failure = Variant::dictionary();
    failure.set(Variant::of_text("failure"), Variant::of_text(error.what()));
    return failure;
  }
}

void invoke(void*, void*, const void* const* arguments, std::int64_t count, void* result, CallError*) {
  engine.variant_new_copy(result, answer({arguments, static_cast<std::size_t>(count)}).raw());
}

void begin(void*, std::int32_t level) {
  if (level != Initialization::scene_level) return;
  const Text name(Type::string_name, class_name);
  const ClassInfo info{.is_abstract = 1, .is_exposed = 1, .free_instance = [](void*, void*) {}};
  engine.classdb_register_extension_class4(library, name.raw(), Text(Type::string_name, "Object").raw(),
                                           &info);

  constexpr std::uint32_t nil_is_any_type = 1U << 17;
  const Text method_name(Type::string_name, "invoke");
  const Text no_name(Type::string_name, "");
  const Text no_hint(Type::string, "");
  const PropertyInfo result{.name = no_name.raw(),
                            .class_name = no_name.raw(),
                            .hint_string = no_hint.raw(),
                            .usage = nil_is_any_type};
  const MethodInfo method{.name = method_name.raw(),
                          .call = invoke,
                          .flags = MethodInfo::static_with_any_arguments,
                          .has_result = 1,
                          .result = &result};
  engine.classdb_register_extension_class_method(library, name.raw(), &method);
}

void end(void*, std::int32_t level) {
  if (level == Initialization::scene_level)
    engine.classdb_unregister_extension_class(library, Text(Type::string_name, class_name).raw());
}

}  // namespace

extern "C" TACTUS_API Flag tactus_godot_open(FunctionFinder find, void* token,
                                             Initialization* initialization) {
  library = token;
  *initialization = {.begin = begin, .end = end};
  return engine.find_all(find);
}

}  // namespace tactus::godot
