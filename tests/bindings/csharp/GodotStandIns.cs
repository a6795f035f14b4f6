// As much of Godot 4's interface as the example uses. This is not Godot.
using System;
using System.Collections.Generic;

namespace Godot {
  public sealed class ExportAttribute : Attribute {}
  public enum Key : long { Space = 32 }
  public struct Vector2 {
    public Vector2(float x, float y) {}
  }
  public struct Color {}
  public class InputEvent {}

  public static class Colors {
    public static Color Orange => new Color();
    public static Color White => new Color();
  }

  public class InputEventKey : InputEvent {
    public Key Keycode { get; set; }
    public bool Pressed { get; set; }
    public bool Echo { get; set; }
  }

  public static class GD {
    public static readonly List<string> Lines = new List<string>();
    public static void Print(string what) => Lines.Add(what);
  }

  public static class OS {
    public static string GetExecutablePath() => "/usr/bin/godot";
  }

  public static class ProjectSettings {
    public static string GlobalizePath(string path) => path.Replace("res:/", Environment.CurrentDirectory);
  }

  public class Node2D {
    public readonly HashSet<float> Radii = new HashSet<float>();
    public virtual void _EnterTree() {}
    public virtual void _ExitTree() {}
    public virtual void _Input(InputEvent @event) {}
    public virtual void _Process(double delta) {}
    public virtual void _Draw() {}
    public void QueueRedraw() => _Draw();
    public void DrawCircle(Vector2 position, float radius, Color color) => Radii.Add(radius);
  }
}

#if !NETCOREAPP
// Mono lacks this part of .NET, and finds the library by itself.
namespace System.Runtime.InteropServices {
  delegate IntPtr DllImportResolver(string name, Reflection.Assembly assembly,
                                    DllImportSearchPath? searchPath);

  static class NativeLibrary {
    public static void SetDllImportResolver(Reflection.Assembly assembly, DllImportResolver resolver) {}
    public static IntPtr Load(string path) => throw new NotSupportedException();
  }
}
#endif
