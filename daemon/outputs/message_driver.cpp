#include "daemon/outputs/message_driver.hpp"

namespace tactus {

void MessageDriver::event(const DueEvent& due, const Outlet& outlet) {
  if (due.event.type == EventType::state && !is_ticking(due.event.state)) MessageDriver::release_all(outlet);
  announce(due, outlet);
  MappedDriver::event(due, outlet);
}

void MessageDriver::fire(const Firing& firing, const Outlet& outlet) {
  const std::optional<Message> message = compose(firing, outlet);
  if (!message) return;
  if (message->release) {
    Button button{*message, firing.hold == 0 ? outlet.time + firing.mapping.held_for : DaemonTime::min()};
    // A button that is still down would not see the next press.
    auto down =
        std::ranges::find(buttons_, message->button, [](const Button& one) { return one.message.button; });
    if (down != buttons_.end()) button.holds = std::move(down->holds);
    if (down == buttons_.end() && buttons_.size() == most_buttons)
      down = std::ranges::min_element(buttons_, {}, [](const Button& one) { return one.holds.size(); });
    if (down != buttons_.end()) {
      outlet.send(*down->message.release);
      buttons_.erase(down);
    }
    if (firing.hold != 0) button.holds.push_back({firing.hold, message->press, firing.mapping.repeats});
    buttons_.push_back(std::move(button));
  }
  outlet.send(message->press);
  if (firing.mapping.on == Mapping::On::cue || firing.mapping.on == Mapping::On::music)
    count_cue_message(outlet);
}

void MessageDriver::let_go(std::uint64_t key, const DueEvent& /*cue*/, const Outlet& outlet) {
  for (Button& button : buttons_)
    std::erase_if(button.holds, [&](const Hold& hold) { return hold.key == key; });
  release_until(DaemonTime::min(), outlet);
}

void MessageDriver::release_until(DaemonTime time, const Outlet& outlet) {
  for (Button& button : buttons_) {
    if (button.until > time) continue;
    if (button.holds.empty()) {
      outlet.send(*button.message.release);
    } else if (button.message.press != button.holds.back().press) {
      // It goes back to what the cue that still holds it had set.
      outlet.send(button.message.press = button.holds.back().press);
    }
    button.until = DaemonTime::min();
  }
  std::erase_if(buttons_, [&](const Button& button) { return button.until <= time && button.holds.empty(); });
}

void MessageDriver::release_all(const Outlet& outlet) {
  for (Button& button : buttons_) button.holds.clear();
  release_until(DaemonTime::max(), outlet);
}

DaemonTime MessageDriver::run_until(DaemonTime time, const Outlet& outlet) {
  release_until(time, outlet);
  DaemonTime next = MappedDriver::run_until(time, outlet);
  const bool repeats = time >= repeat_at_;
  if (repeats) repeat_at_ = time + state_repeat;
  for (const Button& button : buttons_) {
    if (button.until != DaemonTime::min()) next = std::min(next, button.until);
    if (button.holds.empty() || !button.holds.back().repeats) continue;
    if (repeats) outlet.send(button.message.press);
    next = std::min(next, repeat_at_);
  }
  return next;
}

}  // namespace tactus
