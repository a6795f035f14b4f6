// As much of Unity's interface as the package uses, with just enough behaviour to run it. This is not Unity.
using System;
using System.Collections.Generic;
using System.Reflection;

namespace UnityEngine {
  public sealed class AddComponentMenu : Attribute {
    public AddComponentMenu(string menuName) {}
  }
  public sealed class DefaultExecutionOrder : Attribute {
    public DefaultExecutionOrder(int order) {}
  }
  public sealed class TooltipAttribute : Attribute {
    public TooltipAttribute(string tooltip) {}
  }
  public enum PrimitiveType { Cube }
  public enum RigidbodyType2D { Dynamic, Kinematic, Static }

  public struct Vector3 {
    public float x, y, z;
    public Vector3(float x, float y, float z) {
      this.x = x;
      this.y = y;
      this.z = z;
    }
    public static Vector3 up => new Vector3(0, 1, 0);
    public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
    public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
    public static Vector3 operator*(Vector3 a, float d) => new Vector3(a.x * d, a.y* d, a.z* d);
  }

  public struct Vector2 {
    public float x, y;
    public static implicit operator Vector2(Vector3 v) => new Vector2 { x = v.x, y = v.y };
    public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);
  }

  public static class Time {
    public static float deltaTime => 0.02f;
    public static float fixedDeltaTime => 0.02f;
    public static double realtimeSinceStartupAsDouble => Tactus.Client.Now + 1000;
  }

  public static class Debug {
    public static readonly List<string> Lines = new List<string>();
    public static void Log(object message) => Lines.Add(message.ToString());
    public static void LogError(object message, Object context) => Log(message);
  }

  public class Object {}

  public class Component : Object {
    public GameObject gameObject { get; internal set; }
    public Transform transform => gameObject.transform;
    public bool TryGetComponent<T>(out T component) {
      component = (T)(object)gameObject.Components.Find(one => one is T);
      return component != null;
    }
  }

  public class MonoBehaviour : Component {
    public bool isActiveAndEnabled => gameObject.Components.Contains(this);
  }

  public sealed class AudioClip : Object {
    public int frequency { get; set; }
  }

  public sealed class AudioSource : Component {
    public AudioClip clip { get; set; }
    public bool isPlaying { get; set; }
    public bool ignoreListenerPause { get; set; }
    public float pitch { get; set; } = 1;
    public int timeSamples { get; set; }
  }

  public static class AudioListener {
    public static bool pause { get; set; }
  }

  // With no rotation or scale between a parent and its child.
  public sealed class Transform {
    public Transform parent { get; set; }
    public Vector3 localScale { get; set; } = new Vector3(1, 1, 1);
    public Vector3 localPosition { get; set; }
    public Vector3 position {
      get => parent == null ? localPosition : parent.position + localPosition;
      set => localPosition = parent == null ? value : parent.InverseTransformPoint(value);
    }
    public Vector3 up => Vector3.up;
    public Vector3 InverseTransformPoint(Vector3 point) => point + position * -1;
  }

  // A mass of 1 under a gravity of 5.
  public abstract class Body : Component {
    internal Vector3 Speed, Force;
    void Simulate() {
      Speed += (Force + Vector3.up * -5) * Time.fixedDeltaTime;
      transform.position += Speed * Time.fixedDeltaTime;
      Force = new Vector3();
    }
  }

  public sealed class Rigidbody : Body {
    public bool isKinematic { get; set; }
    public Vector3 position => transform.position;
#if UNITY_6000_0_OR_NEWER
    public Vector3 linearVelocity {
      get => Speed;
      set => Speed = value;
    }
#else
    public Vector3 velocity {
      get => Speed;
      set => Speed = value;
    }
#endif
    public void AddForce(Vector3 force) => Force += force;
  }

  public sealed class Rigidbody2D : Body {
    public RigidbodyType2D bodyType { get; set; }
    public Vector2 position => transform.position;
#if UNITY_6000_0_OR_NEWER
    public Vector2 linearVelocity {
      get => Speed;
      set => Speed = value;
    }
#else
    public Vector2 velocity {
      get => Speed;
      set => Speed = value;
    }
#endif
    public void AddForce(Vector2 force) => Force += (Vector3)force;
  }

  public sealed class GameObject : Object {
    public static readonly List<GameObject> Scene = new List<GameObject>();
    internal readonly List<Component> Components = new List<Component>();
    public Transform transform { get; } = new Transform();

    public GameObject() { Scene.Add(this); }
    public static GameObject CreatePrimitive(PrimitiveType type) => new GameObject();

    public T AddComponent<T>()
        where T : Component, new() {
      var component = new T { gameObject = this };
      Components.Add(component);
      Call(component, "OnEnable");
      Call(component, "Start");
      return component;
    }

    public static void RunFrame() => CallAll("FixedUpdate", "Simulate", "Update", "LateUpdate");

    public static void Unload() {
      CallAll("OnDisable", "OnDestroy");
      Scene.ForEach(one => one.Components.Clear());
      Scene.Clear();
      Debug.Lines.Clear();
    }

    static void CallAll(params string[] messages) {
      foreach (string message in messages)
        Scene.ForEach(one => one.Components.ForEach(part => Call(part, message)));
    }

    static void Call(Component component,
                     string message) => (component is Body ? typeof(Body) : component.GetType())
                                            .GetMethod(message,
                                                       BindingFlags.Instance | BindingFlags.NonPublic)
                                            ?.Invoke(component, null);
  }
}

namespace UnityEngine.Events {
  public delegate void UnityAction<T>(T argument);

  public class UnityEvent<T> {
    UnityAction<T> listeners;
    public void AddListener(UnityAction<T> call) => listeners += call;
    public void Invoke(T argument) => listeners?.Invoke(argument);
  }
}

namespace UnityEngine.InputSystem {
  public enum InputActionType { Value, Button }

  public sealed class InputAction : IDisposable {
    public struct CallbackContext {
      public double time { get; internal set; }
    }

    public static InputAction Enabled;
    public event Action<CallbackContext> performed, canceled;

    public InputAction(string name = null, InputActionType type = InputActionType.Value,
                       string binding = null) {}
    public void Enable() => Enabled = this;
    public void Dispose() => Enabled = null;

    public void Strike(double time) {
      performed(new CallbackContext { time = time });
      canceled(new CallbackContext { time = time + 0.001 });
    }
  }
}
