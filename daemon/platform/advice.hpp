// What a user of this system is told to do, where that differs between systems.
#pragma once

namespace tactus::platform {

struct Advice {
  const char* no_device;
  const char* stalled_device;
  const char* address_lister;    ///< A command.
  const char* port_lister;       ///< A command that names the program on each port.
  const char* no_own_midi_port;  ///< Why the system gives Tactus no MIDI port of its own.
  const char* own_midi_port;
  const char* named_midi_port;
  const char* unreadable_folder;
  const char* no_priority;
  const char* no_ffmpeg;
};

inline constexpr Advice advice{
#if defined(_WIN32)
    "Plug one in, and turn it on in Windows' sound settings.",
    "Plug the device in again, or restart the service Windows Audio.",
    "ipconfig",
    "netstat -ano",
    "Windows lets no program make a MIDI port",
    "Name a device, or a port of a program such as loopMIDI, as in midi@NAME.",
    "Plug the device in, and close any other program that holds it.",
    "Let this user read it, under Security in its Properties.",
    "Start the service Multimedia Class Scheduler (MMCSS).",
    "Unpack the whole zip again: FFmpeg's DLLs belong beside tactus.exe.",
#elif defined(__APPLE__)
    "Plug one in, and look for it in Audio MIDI Setup.",
    "Plug the device in again.",
    "ifconfig",
    "lsof -nP -i",
    "Core MIDI does not answer",
    "Run Tactus as a user who is logged in.",
    "Plug the device in; Audio MIDI Setup shows the ports.",
    "Let this user read it, and the terminal too, under Privacy & Security.",
    "Close busy programs.",
    "Run `brew install ffmpeg`, and build Tactus again.",
#else
    "Plug one in and start the sound server as this user; PipeWire needs pipewire-alsa, and PulseAudio "
    "libasound2-plugins.",
    "Restart the sound server, or plug the device in again.",
    "ip address",
    "ss -lnptu",
    "there is no ALSA sequencer or JACK server",
    "Run `sudo modprobe snd-seq`, or start JACK.",
    "Plug the device in; `aconnect -l` lists the ports.",
    "Let this user read it, with chmod or chown.",
    R"(Run `echo "$USER - rtprio 95" | sudo tee /etc/security/limits.d/tactus.conf` and log in again.)",
    "Install your system's package ffmpeg.",
#endif
};

}  // namespace tactus::platform
