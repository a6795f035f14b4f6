// Start `tactus demo`, attach this to a Node2D and run. Strike the space bar as each note reaches the circle.
using Godot;

public partial class Beat : Node2D {
  [Export]
  public string Server = "127.0.0.1:7440";
  readonly Tactus.Pulse pulse = new Tactus.Pulse();
  Tactus.Client client;
  Tactus.Judge judge;

  public override void _EnterTree() {
    client = Tactus.Client.Connect(Server);
    judge = new Tactus.Judge();
  }

  public override void _Input(InputEvent input) {
    if (input is InputEventKey key && key.Keycode == Key.Space && !key.Echo) {
      judge.Input(client, 0, key.Pressed, Tactus.Client.Now);
    }
  }

  public override void _Process(double delta) {
    client.Poll();
    foreach (var judgement in judge.Update(client)) {
      if (judgement.Lane == 0) GD.Print(judgement.Grade);
    }
    QueueRedraw();
  }

  public override void _Draw() {
    DrawCircle(new Vector2(100, 100), 40 * (float)pulse.Scale(client), Colors.Orange);
    foreach (var note in client.UpcomingNotes(2)) {
      float x = 100 + 400 * (float)client.DistanceTo(note.Time).Time;
      if (note.Lane == 0) DrawCircle(new Vector2(x, 100), 15, Colors.White);
    }
  }

  public override void _ExitTree() {
    judge.Dispose();
    client.Dispose();
  }
}
