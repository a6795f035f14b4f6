// For web builds of Cocos Creator 3. Attach it to a node, which then pulses on the beat. D, F, J and K are judged, and
// the node emits 'judged' with each judgement.
import { _decorator, Component, Vec3 } from 'cc';
import { Client, Judge, Pulse } from 'tactus';

const { ccclass, property } = _decorator;
const lanes = ['KeyD', 'KeyF', 'KeyJ', 'KeyK'];

@ccclass('TactusBeat')
export class TactusBeat extends Component {
  @property({ tooltip: 'HOST:PORT of the daemon. Empty runs a metronome with no daemon.' })
  server = '127.0.0.1:7440';

  private client!: Client;
  private judge = new Judge();
  private pulse = new Pulse();
  private restScale = new Vec3();

  onEnable() {
    this.client = this.server ? Client.connect({ server: this.server }) : Client.offline();
    this.restScale.set(this.node.scale);
    // The browser's own events, because the engine's have no timestamp.
    window.addEventListener('keydown', this.onKey, true);
    window.addEventListener('keyup', this.onKey, true);
  }

  onDisable() {
    window.removeEventListener('keydown', this.onKey, true);
    window.removeEventListener('keyup', this.onKey, true);
    this.node.setScale(this.restScale);
    this.client.close();
  }

  update() {
    const frame = this.client.poll();
    this.node.setScale(this.restScale.clone().multiplyScalar(this.pulse.scale(frame)));
    for (const judgement of this.judge.update(frame)) this.node.emit('judged', judgement);
  }

  private onKey = ({ code, type, repeat, timeStamp }: KeyboardEvent) => {
    if (!repeat) this.judge.input(lanes.indexOf(code), type === 'keydown', this.client.songTime(timeStamp));
  };
}
