// A stand-in for Windows' winmm.dll, with one MIDI output. It prints the status byte of each message that it
// is sent. Wine fills in the functions that are missing here with ones that end the program.
#define _WINMM_
#include <windows.h>

#include <stdio.h>
#include <string.h>

#define EXPORT __declspec(dllexport)

static MMRESULT print(const char* line) {
  DWORD written = 0;
  WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), line, (DWORD)strlen(line), &written, NULL);
  return MMSYSERR_NOERROR;
}

EXPORT MMRESULT WINAPI timeBeginPeriod(UINT period) { return period > 0 ? TIMERR_NOERROR : TIMERR_NOCANDO; }

EXPORT UINT WINAPI midiOutGetNumDevs(void) { return 1; }

EXPORT MMRESULT WINAPI midiOutGetDevCapsA(UINT_PTR device, LPMIDIOUTCAPSA about, UINT size) {
  if (device != 0 || size != sizeof *about) return MMSYSERR_INVALPARAM;
  *about = (MIDIOUTCAPSA){.szPname = "A stand-in"};
  return MMSYSERR_NOERROR;
}

EXPORT MMRESULT WINAPI midiOutOpen(LPHMIDIOUT port, UINT device, DWORD_PTR callback, DWORD_PTR instance,
                                   DWORD flags) {
  static struct HMIDIOUT__ only;
  *port = &only;
  return device == 0 && callback == 0 && instance == 0 && flags == CALLBACK_NULL ? MMSYSERR_NOERROR
                                                                                 : MMSYSERR_INVALPARAM;
}

EXPORT MMRESULT WINAPI midiOutShortMsg(HMIDIOUT port, DWORD message) {
  char line[16];
  snprintf(line, sizeof line, "midi %02x\n", LOBYTE(message));
  return port ? print(line) : MMSYSERR_INVALHANDLE;
}

EXPORT MMRESULT WINAPI midiOutReset(HMIDIOUT port) { return port ? MMSYSERR_NOERROR : MMSYSERR_INVALHANDLE; }

EXPORT MMRESULT WINAPI midiOutClose(HMIDIOUT port) {
  return port ? print("midi closed\n") : MMSYSERR_INVALHANDLE;
}
