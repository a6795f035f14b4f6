// As much of Godot's interface for extensions as the addon uses. It is that of Godot 4.4, which later
// versions keep. Declared here, it needs neither Godot nor godot-cpp to build.
#pragma once

#include <cstdint>

namespace tactus::godot {

enum class Type : std::int32_t {
  nil = 0,
  boolean = 1,
  integer = 2,
  real = 3,
  string = 4,
  string_name = 21,
  object = 24,
  dictionary = 27,
  array = 28,
};
using Flag = std::uint8_t;

struct CallError {
  std::int32_t error = 0;
  std::int32_t argument = 0;
  std::int32_t expected = 0;
};

struct BindingCallbacks {
  void* (*create)(void* token, void* object) = nullptr;
  void (*free)(void* token, void* object, void* binding) = nullptr;
  Flag (*reference)(void* token, void* binding, Flag counts_up) = nullptr;
};

struct PropertyInfo {
  Type type = Type::nil;
  const void* name = nullptr;
  const void* class_name = nullptr;
  std::uint32_t hint = 0;
  const void* hint_string = nullptr;
  std::uint32_t usage = 0;
};

struct ClassInfo {
  Flag is_virtual = 0;
  Flag is_abstract = 0;
  Flag is_exposed = 0;
  Flag is_runtime = 0;
  const void* icon_path = nullptr;
  void* property_and_lifetime_hooks[11] = {};
  void* (*create_instance)(void* data, Flag notifies) = nullptr;
  void (*free_instance)(void* data, void* instance) = nullptr;
  void* reload_and_virtual_hooks[4] = {};
  void* data = nullptr;
};

struct MethodInfo {
  static constexpr std::uint32_t static_with_any_arguments = 1 | 16 | 32;

  const void* name = nullptr;
  void* data = nullptr;
  void (*call)(void* data, void* instance, const void* const* arguments, std::int64_t count, void* result,
               CallError* error) = nullptr;
  void* typed_call = nullptr;
  std::uint32_t flags = 0;
  Flag has_result = 0;
  const PropertyInfo* result = nullptr;
  std::int32_t result_metadata = 0;
  std::uint32_t argument_count = 0;
  const PropertyInfo* arguments = nullptr;
  const std::int32_t* arguments_metadata = nullptr;
  std::uint32_t default_count = 0;
  void** defaults = nullptr;
};

struct Initialization {
  static constexpr std::int32_t scene_level = 2;

  std::int32_t least_level = scene_level;
  void* data = nullptr;
  void (*begin)(void* data, std::int32_t level) = nullptr;
  void (*end)(void* data, std::int32_t level) = nullptr;
};

using AnyFunction = void (*)();
using FunctionFinder = AnyFunction (*)(const char* name);
using Conversion = void (*)(void* made, const void* from);
using Destructor = void (*)(void* value);

/// Each has Godot's own name.
struct Functions {
  /// False if this Godot lacks one.
  bool find_all(FunctionFinder find);

  void (*variant_new_copy)(void* made, const void* from);
  void (*variant_construct)(Type type, void* made, const void* const* arguments, std::int32_t count,
                            CallError* error);
  void (*variant_destroy)(void* variant);
  Type (*variant_get_type)(const void* variant);
  void (*variant_get)(const void* variant, const void* key, void* made, Flag* valid);
  void (*variant_set)(void* variant, const void* key, const void* value, Flag* valid);
  Conversion (*get_variant_from_type_constructor)(Type type);
  Conversion (*get_variant_to_type_constructor)(Type type);
  Destructor (*variant_get_ptr_destructor)(Type type);
  void (*string_new_with_utf8_chars)(void* made, const char* text);
  std::int64_t (*string_to_utf8_chars)(const void* string, char* text, std::int64_t room);
  void (*string_name_new_with_utf8_chars)(void* made, const char* text);
  void* (*object_get_instance_binding)(void* object, void* token, const BindingCallbacks* callbacks);
  void (*object_set_instance_binding)(void* object, void* token, void* binding,
                                      const BindingCallbacks* callbacks);
  void* (*classdb_construct_object2)(const void* class_name);
  void (*classdb_register_extension_class4)(void* library, const void* name, const void* parent,
                                            const ClassInfo* info);
  void (*classdb_register_extension_class_method)(void* library, const void* class_name,
                                                  const MethodInfo* info);
  void (*classdb_unregister_extension_class)(void* library, const void* name);
};

/// Both are set once, as Godot loads the extension.
inline Functions engine{};
inline void* library = nullptr;

}  // namespace tactus::godot
