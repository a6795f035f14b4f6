#include "lib/wire/command_codec.hpp"

#include "lib/wire/tempo_codec.hpp"

namespace tactus::wire {

void write_arguments(proto::Writer& out, std::span<const Argument> arguments) {
  out.count(arguments.size());
  for (const Argument& argument : arguments) {
    if (const auto* whole = std::get_if<std::int32_t>(&argument)) {
      out.u8('i').i32(*whole);
    } else if (const auto* real = std::get_if<double>(&argument)) {
      out.u8('d').f64(*real);
    } else {
      out.u8('s').text(std::get<std::string>(argument));
    }
  }
}

std::vector<Argument> read_arguments(proto::Reader& in) {
  std::vector<Argument> arguments(in.count(5));
  for (Argument& argument : arguments) {
    const std::uint8_t type = in.u8();
    if (type == 'i') {
      argument = in.i32();
    } else if (type == 'd') {
      argument = in.f64();
    } else if (in.require(type == 's')) {
      argument = in.text();
    }
  }
  return arguments;
}

proto::Bytes encode_command(const Command& command) {
  proto::Writer out;
  out.u8(static_cast<std::uint8_t>(command.at)).text(command.verb);
  write_arguments(out, command.arguments);
  return out.take();
}

proto::Bytes as_sent(proto::ByteView command, DaemonTime given, std::uint32_t oldest_untaken,
                     std::uint32_t ticket) {
  proto::Writer out;
  write_time(out.raw(command), given);
  return out.u32(oldest_untaken).u32(ticket).take();
}

std::optional<SentCommand> decode_command(proto::ByteView bytes) {
  proto::Reader in(bytes);
  const auto at = static_cast<At>(in.u8());
  SentCommand sent{{in.text(), read_arguments(in), at}};
  if (!in.ok() || at > At::bar) return std::nullopt;
  if (const DaemonTime given{read_duration(in)}; in.ok()) sent.given = given;
  if (const std::uint32_t oldest = in.u32(); in.ok()) sent.oldest_untaken = oldest;
  if (const std::uint32_t ticket = in.u32(); in.ok()) sent.ticket = ticket;
  return sent;
}

proto::Bytes encode_cue(const LiveCue& cue) {
  proto::Writer out;
  write_time(out, cue.time);
  write_arguments(out.text(cue.id), cue.arguments);
  return out.take();
}

std::optional<LiveCue> decode_cue(std::uint32_t serial, proto::ByteView bytes) {
  proto::Reader in(bytes);
  LiveCue cue{serial, DaemonTime{read_duration(in)}, in.text(), read_arguments(in)};
  if (!in.ok()) return std::nullopt;
  return cue;
}

}  // namespace tactus::wire
