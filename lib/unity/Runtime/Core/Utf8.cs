// Text on its way to and from the C library.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Tactus {
  static class Utf8 {
    public static byte[] Bytes(string text) {
      if (text == null) return null;
      if (text.IndexOf('\0') >= 0) throw new TactusException("text cannot hold a null character");
      return Encoding.UTF8.GetBytes(text + "\0");
    }

    public static byte[] Bytes(IntPtr text) {
      int length = 0;
      while (Marshal.ReadByte(text, length) != 0) ++length;
      var bytes = new byte[length];
      Marshal.Copy(text, bytes, 0, length);
      return bytes;
    }

    public static string Read(IntPtr text) => Encoding.UTF8.GetString(Bytes(text));
  }

  /// <summary>Makes a string only the first time that it meets a name.</summary>
  sealed class Names {
    const int Most = 4096;
    readonly Dictionary<int, KeyValuePair<byte[], string>> byHash =
        new Dictionary<int, KeyValuePair<byte[], string>>();

    public string Read(IntPtr text) {
      int hash = 0, length = 0;
      for (byte next; (next = Marshal.ReadByte(text, length)) != 0; ++length) {
        hash = unchecked((hash ^ next) * 16777619);
      }
      if (length == 0) return "";
      if (byHash.TryGetValue(hash, out var known) && Same(known.Key, text, length)) return known.Value;
      if (byHash.Count == Most) byHash.Clear();
      known = new KeyValuePair<byte[], string>(Utf8.Bytes(text), Utf8.Read(text));
      byHash[hash] = known;
      return known.Value;
    }

    static bool Same(byte[] bytes, IntPtr text, int length) {
      if (bytes.Length != length) return false;
      for (int i = 0; i < length; ++i) {
        if (bytes[i] != Marshal.ReadByte(text, i)) return false;
      }
      return true;
    }
  }

  /// <summary>Holds still what a struct points to, for the length of one call.</summary>
  sealed class Pins : IDisposable {
    readonly List<GCHandle> pinned = new List<GCHandle>();

    public IntPtr Text(string text) => text == null ? IntPtr.Zero : Pin(Utf8.Bytes(text));

    public IntPtr Pin(Array array) {
      pinned.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
      return pinned[pinned.Count - 1].AddrOfPinnedObject();
    }

    public void Dispose() {
      foreach (GCHandle handle in pinned) handle.Free();
    }
  }
}
