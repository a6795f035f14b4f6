// .NET under Godot searches neither the project's folder nor an exported game's for a native library.
using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Tactus {
  static partial class Native {
    static Native() {
      try {
        NativeLibrary.SetDllImportResolver(typeof(Native).Assembly, Find);
      } catch (InvalidOperationException) {
        // An assembly has one resolver, and the game has set its own, which must then find "tactus" too.
      }
    }

    static IntPtr Find(string name, Assembly assembly, DllImportSearchPath? searched) {
      if (name != Library) return IntPtr.Zero;
      string file = RuntimeInformation.IsOSPlatform(OSPlatform.Windows) ? "tactus.dll"
                    : RuntimeInformation.IsOSPlatform(OSPlatform.OSX)   ? "libtactus.dylib"
                                                                        : "libtactus.so";
      string[] folders = { Path.GetDirectoryName(Godot.OS.GetExecutablePath()),
                           Godot.ProjectSettings.GlobalizePath("res://addons/tactus") };
      foreach (string folder in folders) {
        string path = Path.Combine(folder, file);
        if (File.Exists(path)) return NativeLibrary.Load(path);
      }
      return IntPtr.Zero;
    }
  }
}
