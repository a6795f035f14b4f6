// The view of the set-up. The daemon saves each change in its configuration, and takes it up at once.
import { find, make, setText } from '../../shared/dom.js';
import { notify, orRefusal } from '../../shared/notice.js';
import { button } from '../buttons.js';
import { ask } from '../guard.js';
import { currentView } from '../views.js';
import { addFolder } from './folders.js';
import { editOutput } from './output_form.js';
import { describeSound, editSound } from './sound_form.js';
import { learnSwitch } from './switch_form.js';

/** @import { Desk } from '../desk.js' */
/** @typedef {{name: string, preset: string, address: string, tool: string, universe?: number}} Output */
/** @typedef {{output: string, input: string, channel: number | null, routes: Record<string, number[]>}} Sound */
/**
 * @typedef {object} Settings
 * @property {string | null} file
 * @property {boolean} owner Whether this page belongs to the daemon's own user, on its machine.
 * @property {Sound} sound
 * @property {{name: string, about: string, protocol: string, address: string}[]} presets
 * @property {Output[]} outputs
 * @property {string[]} midi_from
 * @property {{message: string, command: string}[]} switches
 * @property {string[]} media_folders
 * @property {string[]} library
 */
/** @typedef {{desk: Desk, settings: Settings, save: (what: string, details: object) => Promise<void>}} Form */

const refreshMs = 2000;

/** @type {(name: string, detail: string, actions: Record<string, () => unknown>) => HTMLElement} */
function entry(name, detail, actions) {
  const buttons = Object.entries(actions).map(([label, onclick]) => make('button', { onclick }, label));
  return make(
    'li',
    { role: 'group', ariaLabel: name },
    make('div', {}, make('bdi', {}, name), make('small', {}, detail)),
    ...buttons,
  );
}

/** @type {(form: Form, name: string, what: string, details: object) => () => Promise<unknown>} */
const remover =
  ({ save }, name, what, details) =>
  async () =>
    (await ask(`Remove ${name}?`, 'Remove')) && orRefusal(save(what, details));

/** @param {Form} form */
function show(form) {
  const { desk, settings } = form;
  /** @type {(panel: string, rows: HTMLElement[]) => void} */
  const fill = (panel, rows) => find(`${panel} .entries`).replaceChildren(...rows);
  /** @param {string} name */
  const test = async (name) => (await desk.send('test', name)) && notify(`Sent a test beat to ${name}.`);
  fill(
    '#setup-outputs',
    settings.outputs.map((output) =>
      entry(output.name, `${output.preset} · ${output.tool}`, {
        Test: () => test(output.name),
        Edit: () => editOutput(form, output),
        Remove: remover(form, output.name, 'save-output', { was: output.name }),
      }),
    ),
  );
  fill(
    '#setup-switches',
    settings.switches.map(({ message, command }) =>
      entry(command, message, { Remove: remover(form, message, 'save-switch', { message }) }),
    ),
  );
  for (const [panel, list] of /** @type {const} */ ([
    ['#setup-media', 'media_folders'],
    ['#setup-library', 'library'],
  ])) {
    find(`${panel} .add`).hidden = !settings.owner;
    const rowOf = (/** @type {string} */ folder) => {
      const name = folder.split(/[/\\]/).findLast(Boolean) ?? folder;
      return entry(
        name,
        folder,
        settings.owner
          ? { Remove: remover(form, `${name} from this list`, 'save-folder', { list, remove: folder }) }
          : {},
      );
    };
    fill(panel, settings[list].map(rowOf));
  }
  find('#setup-stranger').hidden = settings.owner;
  find('#setup-sound dl').replaceChildren(
    ...describeSound(settings.sound).flatMap(([name, value]) => [
      make('dt', {}, name),
      make('dd', {}, value),
    ]),
  );
  setText(
    find('#setup-file'),
    settings.file
      ? `Changes are saved in ${settings.file}`
      : 'Changes last until this daemon ends. To keep them, start it with --config FILE.',
  );
}

/** @param {Desk} desk */
export function setUpSetup(desk) {
  /** @type {Form | null} */
  let form = null;
  let askedAt = -Infinity;
  let saves = 0;

  /** @param {Settings} settings */
  function take(settings) {
    if (JSON.stringify(settings) !== JSON.stringify(form?.settings)) show((form = { desk, settings, save }));
  }
  /** @type {Form['save']} */
  async function save(what, details) {
    const settings = await desk.post(what, details);
    ++saves;
    take(settings);
  }

  /** @type {[string, (form: Form) => unknown][]} */
  const openers = [
    ['#setup-outputs', (open) => editOutput(open, null)],
    ['#setup-switches', learnSwitch],
    ['#setup-sound', editSound],
    ['#setup-media', (open) => addFolder(open, 'media_folders')],
    ['#setup-library', (open) => addFolder(open, 'library')],
  ];
  for (const [panel, open] of openers) {
    button(`${panel} .add`, () =>
      orRefusal((async () => open(form ?? { desk, settings: await desk.post('setup'), save }))()),
    );
  }

  // Another console, or an editor and `reload`, may change it too.
  desk.watch(async ({ may_control: mayControl }) => {
    if (currentView() !== 'set-up' || !mayControl || performance.now() < askedAt + refreshMs) return;
    askedAt = performance.now();
    const before = saves;
    const settings = await desk.post('setup').catch(() => null);
    if (settings && saves === before) take(settings);
  });
}
