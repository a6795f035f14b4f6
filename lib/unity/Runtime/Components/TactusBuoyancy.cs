using System;
using UnityEngine;

namespace Tactus {
  /// <summary>Floats its object: by forces if it has a dynamic 2D or 3D body, and otherwise by moving
  /// it.</summary>
  [AddComponentMenu("Tactus/Tactus Buoyancy")]
  public sealed class TactusBuoyancy : MonoBehaviour {
    [Tooltip("For a wave in beats. With none, the first clock that was enabled")]
    public TactusClock clock;
    [Tooltip("Measure the water's level in the parent's coordinates, and not in the world's")]
    public bool local;
    public Buoyancy buoyancy = new Buoyancy();

    Rigidbody body;
    Rigidbody2D body2D;
    Floater floater;
    // The last height that this set, less the floater's. Moves by other scripts then carry the floater along.
    double displacement;

    bool Has3D => body != null && !body.isKinematic;
    bool Has2D => body2D != null && body2D.bodyType == RigidbodyType2D.Dynamic;

#if UNITY_6000_0_OR_NEWER
    Vector3 Velocity {
      get => Has3D ? body.linearVelocity : (Vector3)body2D.linearVelocity;
      set {
        if (Has3D)
          body.linearVelocity = value;
        else
          body2D.linearVelocity = value;
      }
    }
#else
    Vector3 Velocity {
      get => Has3D ? body.velocity : (Vector3)body2D.velocity;
      set {
        if (Has3D)
          body.velocity = value;
        else
          body2D.velocity = value;
      }
    }
#endif

    void OnEnable() {
      TryGetComponent(out body);
      TryGetComponent(out body2D);
    }

    bool FindClient(out Client client) {
      client = buoyancy.waveUnit == WaveUnit.Hertz ? null : TactusClock.ClientOf(clock);
      return client != null || buoyancy.waveUnit == WaveUnit.Hertz;
    }

    void Update() {
      if (Has3D || Has2D || !FindClient(out Client client)) return;
      Vector3 place = local ? transform.localPosition : transform.position;
      floater.Height = place.y - displacement;
      place.y = (float)buoyancy.Move(ref floater, client, Time.deltaTime);
      displacement = place.y - floater.Height;
      if (local)
        transform.localPosition = place;
      else
        transform.position = place;
    }

    void FixedUpdate() {
      if (!(Has3D || Has2D) || !FindClient(out Client client)) return;
      Transform parent = local ? transform.parent : null;
      Vector3 place = Has3D ? body.position : (Vector3)body2D.position;
      Vector3 up = parent != null ? parent.up : Vector3.up;
      Vector3 velocity = Velocity;
      float rising = Vector3.Dot(velocity, up);
      floater.Height = (parent != null ? parent.InverseTransformPoint(place) : place).y;
      floater.Speed = rising;
      Lift lift = buoyancy.Lift(ref floater, client, Time.fixedDeltaTime);
      if (!floater.Submerged && floater.Speed == rising) return;

      // Damping the velocity here leaves the body's own setting alone, and is the same in 2D and 3D.
      float kept = (float)Math.Exp(-lift.Damping * Time.fixedDeltaTime);
      Velocity = (velocity + up * ((float)floater.Speed - rising)) * kept;
      if (Has3D)
        body.AddForce(up * (float)lift.Force);
      else
        body2D.AddForce(up * (float)lift.Force);
    }
  }
}
