// The arguments of a message.
#include <fmt/core.h>

#include "daemon/app/config/mapping_config.hpp"
#include "daemon/app/config/settings.hpp"
#include "daemon/app/config/toml_reading.hpp"

namespace tactus {
namespace {

Scaled::Range range_of(const toml::node& node) {
  const auto ends = items_of(node);
  if (ends.size() != 2) throw Error("it must be two numbers, like [0, 255]");
  return {number_in(text_of(*ends[0]), -1e9, 1e9), number_in(text_of(*ends[1]), -1e9, 1e9)};
}

Scaled scaled_of(const toml::table& table) {
  Scaled scaled;
  bool has_value = false;
  each_key(table, "args.", [&](const std::string& key, const toml::node& node) {
    if (key == "value") {
      scaled.value = value_named(text_of(node));
      has_value = true;
    } else if (key == "from") {
      scaled.from = range_of(node);
      if (scaled.from->low == scaled.from->high) throw Error("its two ends must differ");
    } else if (key == "to") {
      scaled.to = range_of(node);
    } else if (key == "type" && (text_of(node) == "int" || text_of(node) == "float")) {
      scaled.whole = text_of(node) == "int";
    } else {
      throw Error(key == "type" ? R"(it must be "int" or "float")" : "unknown key");
    }
  });
  if (!has_value) throw Error(R"(a scaled argument needs a value, like { value = "bass", to = [0, 255] })");
  return scaled;
}

}  // namespace

std::vector<Field> fields_of(const toml::node& node) {
  std::vector<Field> fields;
  for (const toml::node* item : items_of(node)) {
    if (item->is_table()) {
      fields.emplace_back(scaled_of(*item->as_table()));
    } else if (item->is_integer()) {
      fields.emplace_back(static_cast<std::int32_t>(number_in(text_of(*item), INT32_MIN, INT32_MAX)));
    } else if (item->is_floating_point()) {
      fields.emplace_back(static_cast<float>(number_in(text_of(*item), -1e30, 1e30)));
    } else {
      fields.emplace_back(Template(text_of(*item)));
    }
  }
  return fields;
}

std::optional<Field> usual_field(const Mapping& mapping, std::optional<double> top) {
  using On = Mapping::On;
  constexpr std::array<std::pair<On, Value>, 4> carried{{{On::bpm, Value::bpm},
                                                         {On::state, Value::state},
                                                         {On::track, Value::track},
                                                         {On::standby, Value::standby}}};
  const auto* own = std::ranges::find(carried, mapping.on, &std::pair<On, Value>::first);
  if (mapping.on != On::ramp && (own == carried.end() || top)) return std::nullopt;
  const Value value = mapping.on == On::ramp ? mapping.ramp : own->second;
  if (top) return Scaled{.value = value, .to = Scaled::Range{0, *top}, .whole = true};
  return Template(fmt::format("{{{}}}", value_names[static_cast<std::size_t>(value)]));
}

}  // namespace tactus
