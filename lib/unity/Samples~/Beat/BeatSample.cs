// Start `tactus demo`, put this on an empty object and press Play. Strike the space bar on lane 0's notes.
using Tactus;
using UnityEngine;
using UnityEngine.InputSystem;

public class BeatSample : MonoBehaviour {
  InputAction space;

  void Start() {
    TactusClock clock = gameObject.AddComponent<TactusClock>();
    GameObject.CreatePrimitive(PrimitiveType.Cube).AddComponent<TactusPulse>();
    clock.onJudgement.AddListener(judgement => {
      if (judgement.Lane == 0) Debug.Log(judgement.Grade);
    });

    space = new InputAction(type: InputActionType.Button, binding: "<Keyboard>/space");
    space.performed += input => clock.Input(0, true, input.time);
    space.canceled += input => clock.Input(0, false, input.time);
    space.Enable();
  }

  void OnDestroy() => space?.Dispose();
}
