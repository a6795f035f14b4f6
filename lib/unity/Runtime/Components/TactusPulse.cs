using UnityEngine;

namespace Tactus {
  /// <summary>Scales its object on each beat, bar or division.</summary>
  [AddComponentMenu("Tactus/Tactus Pulse")]
  public sealed class TactusPulse : MonoBehaviour {
    [Tooltip("With none, the first clock that was enabled")]
    public TactusClock clock;
    public Pulse pulse = new Pulse();

    Vector3 atRest;

    void OnEnable() => atRest = transform.localScale;
    void OnDisable() => transform.localScale = atRest;

    void Update() {
      Client client = TactusClock.ClientOf(clock);
      transform.localScale = client == null ? atRest : atRest * (float)pulse.Scale(client);
    }
  }
}
