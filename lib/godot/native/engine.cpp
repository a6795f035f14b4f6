#include "lib/godot/native/engine.hpp"

namespace tactus::godot {

bool Functions::find_all(FunctionFinder find) {
  bool complete = true;
  const auto take = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(find(name));
    complete = complete && function;
  };
  take(variant_new_copy, "variant_new_copy");
  take(variant_construct, "variant_construct");
  take(variant_destroy, "variant_destroy");
  take(variant_get_type, "variant_get_type");
  take(variant_get, "variant_get");
  take(variant_set, "variant_set");
  take(get_variant_from_type_constructor, "get_variant_from_type_constructor");
  take(get_variant_to_type_constructor, "get_variant_to_type_constructor");
  take(variant_get_ptr_destructor, "variant_get_ptr_destructor");
  take(string_new_with_utf8_chars, "string_new_with_utf8_chars");
  take(string_to_utf8_chars, "string_to_utf8_chars");
  take(string_name_new_with_utf8_chars, "string_name_new_with_utf8_chars");
  take(object_get_instance_binding, "object_get_instance_binding");
  take(object_set_instance_binding, "object_set_instance_binding");
  take(classdb_construct_object2, "classdb_construct_object2");
  take(classdb_register_extension_class4, "classdb_register_extension_class4");
  take(classdb_register_extension_class_method, "classdb_register_extension_class_method");
  take(classdb_unregister_extension_class, "classdb_unregister_extension_class");
  return complete;
}

}  // namespace tactus::godot
