// The operator's console.
import { isConnected, needsKey, showSync } from '../shared/connection.js';
import { find, setAttribute, setText } from '../shared/dom.js';
import { askForKey } from '../shared/key.js';
import { button } from './buttons.js';
import { setUpClients } from './clients.js';
import { Desk } from './desk.js';
import { withdrawQuestion } from './guard.js';
import { setUpOutputs } from './outputs.js';
import { setUpPending } from './pending.js';
import { Scroller } from './scroller.js';
import { setUpShortcuts } from './shortcuts.js';
import { setUpSongs } from './songs.js';
import { setUpStage } from './stage.js';
import { setUpTempo } from './tempo.js';
import { setUpTransport } from './transport.js';
import { setUpWarnings } from './warnings.js';

const firstPatienceMs = 5000;

export const desk = new Desk();
const drawStage = setUpStage(desk);
const drawTransport = setUpTransport(desk);
const scroller = new Scroller(desk);
setUpTempo(desk);
setUpSongs(desk);
setUpPending(desk);
setUpOutputs(desk);
setUpWarnings(desk);
setUpClients(desk);
setUpShortcuts();

const [badge, away, controls, viewOnly] = ['#sync', '#away', '#controls', '#view-only'].map((id) => find(id));
const yes = find('#yes');
const enterKey = button('button', askForKey, viewOnly);
/** The daemon that the panels show. Until its status has come, no control knows what it would do. */
let shownBoot = '';

desk.watch(async (status) => {
  const { boot } = desk.client.sync();
  const known = boot === shownBoot && viewOnly.hidden === status.may_control;
  if (boot !== shownBoot) withdrawQuestion();
  shownBoot = boot;
  viewOnly.hidden = status.may_control;
  setAttribute(controls, 'data-source', status.source);
  if (known || status.may_control) return;
  // Only a refusal tells whether a key would help.
  const refusal = await desk.client.send('clients');
  setText(find('span', viewOnly), `View only: ${refusal.text}.`);
  enterKey.hidden = !needsKey(refusal);
});
// A level meter needs news more often than anything else does.
desk.repeat(
  () => desk.refresh(),
  () => (desk.status.input ? 80 : 250),
);

function draw() {
  requestAnimationFrame(draw);
  const frame = (desk.frame = desk.client.poll());
  const sync = desk.client.sync();
  const connected = isConnected(sync);
  const usable = connected && sync.boot === shownBoot && desk.status.may_control;
  showSync(badge, sync);
  away.toggleAttribute('hidden', connected || (!sync.boot && frame.time < firstPatienceMs));
  controls.toggleAttribute('disabled', !usable);
  yes.toggleAttribute('disabled', !usable);
  drawStage(frame);
  drawTransport(frame);
  scroller.draw(frame);
}
draw();
