#include "lib/godot/native/handles.hpp"

#include <memory>
#include <stdexcept>

namespace tactus::godot {
namespace {

using Owner = std::unique_ptr<void, Destroyer>;

constexpr BindingCallbacks callbacks{
    .free = [](void*, void*, void* owner) { delete static_cast<Owner*>(owner); }};

}  // namespace

Variant object_for(void* handle, Destroyer destroy) {
  void* object = engine.classdb_construct_object2(Text(Type::string_name, "RefCounted").raw());
  engine.object_set_instance_binding(object, library, new Owner(handle, destroy), &callbacks);
  return Variant::of_object(object);
}

void* handle_in(const Variant& object, Destroyer destroy) {
  void* held = object.is_nil() ? nullptr : object.object();
  if (!held) return nullptr;
  const auto* owner = static_cast<const Owner*>(engine.object_get_instance_binding(held, library, nullptr));
  if (!owner || owner->get_deleter() != destroy)
    throw std::invalid_argument("the object is of the wrong kind");
  return owner->get();
}

}  // namespace tactus::godot
