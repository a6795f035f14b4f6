#include "daemon/audio/wasapi_com_windows.hpp"
// With the first of these, the second defines its keys and does not only name them.
#include <initguid.h>
//
#include <functiondiscoverykeys_devpkey.h>
#include <tactus/error.hpp>

#include <algorithm>
#include <array>
#include <iterator>

#include "daemon/audio/devices.hpp"

namespace tactus::wasapi {
namespace {

std::string utf8(const wchar_t* text) {
  std::array<char, 1024> bytes{};
  WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes.data(), static_cast<int>(bytes.size() - 1), nullptr,
                      nullptr);
  return bytes.data();
}

std::string id_of(IMMDevice& device) {
  wchar_t* id = nullptr;
  check(device.GetId(&id));
  std::string text = utf8(id);
  CoTaskMemFree(id);
  return text;
}

std::string name_of(IMMDevice& device) {
  ComPtr<IPropertyStore> properties;
  check(device.OpenPropertyStore(STGM_READ, &properties));
  PROPVARIANT name{};
  check(properties->GetValue(PKEY_Device_FriendlyName, &name));
  std::string text = name.vt == VT_LPWSTR ? utf8(name.pwszVal) : "unnamed";
  PropVariantClear(&name);
  return text;
}

std::vector<DeviceInfo> devices_of(const Session& session, EDataFlow flow) {
  ComPtr<IMMDevice> device;
  const bool has_default = SUCCEEDED(session.devices().GetDefaultAudioEndpoint(flow, eMultimedia, &device));
  const std::string default_id = has_default ? id_of(*device.Get()) : "";
  ComPtr<IMMDeviceCollection> all;
  check(session.devices().EnumAudioEndpoints(flow, DEVICE_STATE_ACTIVE, &all));
  std::vector<DeviceInfo> found;
  for (UINT index = 0; SUCCEEDED(all->Item(index, device.ReleaseAndGetAddressOf())); ++index) {
    try {
      const WAVEFORMATEX format = mix_format(*client_of(*device.Get()).Get()).Format;
      DeviceInfo info{.name = name_of(*device.Get()),
                      .system = "WASAPI",
                      .rate = static_cast<int>(format.nSamplesPerSec),
                      .id = id_of(*device.Get())};
      (flow == eRender ? info.outputs : info.inputs) = format.nChannels;
      (flow == eRender ? info.default_output : info.default_input) = info.id == default_id;
      found.insert(info.id == default_id ? found.begin() : found.end(), info);
    } catch (const Error&) {
      // One broken driver must not hide the others.
      continue;
    }
  }
  return found;
}

/// The outputs, the inputs, and each output again as an input that hears what it plays. The default of each
/// kind is its first.
std::vector<DeviceInfo> all_devices() {
  const Session session;
  const std::vector<DeviceInfo> outputs = devices_of(session, eRender);
  std::vector<DeviceInfo> all = outputs;
  std::ranges::copy(devices_of(session, eCapture), std::back_inserter(all));
  for (const DeviceInfo& output : outputs) {
    all.push_back({.name = output.name + " [Loopback]",
                   .system = output.system,
                   .inputs = output.outputs,
                   .rate = output.rate,
                   .id = output.id});
  }
  return all;
}

}  // namespace
}  // namespace tactus::wasapi

tactus::Devices::Devices() : devices_(wasapi::all_devices()) {}
tactus::Devices::~Devices() = default;
