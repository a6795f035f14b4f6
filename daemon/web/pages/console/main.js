// The operator's console.
import { stayAwake } from '../shared/awake.js';
import { isConnected, needsKey, showSync } from '../shared/connection.js';
import { find, setAttribute, setText } from '../shared/dom.js';
import { askForKey } from '../shared/key.js';
import { clearRefusal } from '../shared/notice.js';
import { button } from './buttons.js';
import { setUpClients } from './clients.js';
import { Desk } from './desk.js';
import { Editor } from './editor/editor.js';
import { withdrawQuestion } from './guard.js';
import { setUpListening } from './listening.js';
import { setUpLock } from './lock.js';
import { setUpOutputs } from './outputs.js';
import { setUpPending } from './pending.js';
import { Scroller } from './scroller.js';
import { setUpSeek } from './seek.js';
import { setUpSetup } from './setup/setup.js';
import { setUpShortcuts } from './shortcuts.js';
import { setUpPads } from './show/pads.js';
import { setUpParts } from './show/parts.js';
import { setUpSetList } from './show/set_list.js';
import { setUpSongs } from './songs.js';
import { setUpStage } from './stage.js';
import { setUpTempo } from './tempo.js';
import { setUpTransport } from './transport.js';
import { currentView } from './views.js';
import { setUpWarnings } from './warnings.js';

const firstPatienceMs = 5000;

export const desk = new Desk();
export const editor = new Editor(desk);
const scroller = new Scroller(desk);
const drawers = [setUpStage(desk), setUpSeek(desk), setUpListening(desk), setUpParts(desk), setUpSongs(desk)];
for (const setUp of [setUpTransport, setUpTempo, setUpSetList, setUpPads, setUpPending, setUpOutputs])
  setUp(desk);
for (const setUp of [setUpWarnings, setUpClients, setUpLock, setUpSetup]) setUp(desk);
setUpShortcuts();
stayAwake();

const [away, controls, viewOnly] = ['#away', '#controls', '#view-only'].map((id) => find(id));
const badges = ['#sync', '#dock-sync'].map((id) => find(id));
const forTheShow = ['#controls', '#dock', '#yes', '#lock'].map((id) => find(id));
const forChanges = ['#editor', '#setup'].map((id) => find(id));
const enterKey = button('button', askForKey, viewOnly);
/** The daemon that the panels show. Until its status has come, no control knows what it would do. */
let shownBoot = '';

desk.watch(async (status) => {
  const { boot } = desk.client.sync();
  const known = boot === shownBoot && viewOnly.hidden === status.may_control;
  if (boot !== shownBoot) withdrawQuestion();
  shownBoot = boot;
  viewOnly.hidden = status.may_control;
  find('#no-sound').hidden = !status.audio?.missing;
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
  for (const badge of badges) showSync(badge, sync);
  if (connected && !away.hidden) clearRefusal();
  away.toggleAttribute('hidden', connected || (!sync.boot && frame.time < firstPatienceMs));
  for (const part of forTheShow) part.toggleAttribute('disabled', !usable);
  for (const part of forChanges) part.toggleAttribute('disabled', !usable || Boolean(desk.status.locked));
  for (const drawPart of drawers) drawPart(frame);
  scroller.draw(frame);
  if (currentView() === 'cues') editor.draw(frame);
}
draw();
