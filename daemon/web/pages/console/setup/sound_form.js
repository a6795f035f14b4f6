// The form of the audio devices and their channels.
import { field, showForm } from '../../shared/dialog.js';
import { make, setChoices } from '../../shared/dom.js';
import { notify, orRefusal } from '../../shared/notice.js';
import { isHalted } from '../desk.js';

/** @import { Form, Sound } from './setup.js' */
/** @typedef {{name: string, inputs: number, outputs: number, default_input: boolean, default_output: boolean}} Device */

const mostChannels = 64;
/** The routes that every show has, and where each goes unless it is set. @type {Record<string, [string, string]>} */
const usualRoutes = {
  main: ['Music', '1 + 2'],
  click: ['Click', 'As usual'],
  ltc: ['LTC', 'Off'],
};
/** @type {Record<string, string>} */
const specialDevices = { '': 'The system’s default', null: 'None: a silent clock' };

/** @param {number[]} channels */
const channelsText = (channels) => channels.join(' + ') || 'Off';

/** @type {(sound: Sound) => [string, string][]} */
export const describeSound = ({ output, input, channel, routes }) => [
  ['Output', specialDevices[output] ?? output],
  ...Object.entries({ main: [1, 2], ...routes }).map(
    ([name, channels]) =>
      /** @type {[string, string]} */ ([usualRoutes[name]?.[0] ?? name, channelsText(channels)]),
  ),
  [
    'Input',
    `${input ? (specialDevices[input] ?? input) : 'The same device'}${channel === null ? '' : `, channel ${channel + 1}`}`,
  ],
];

/** @type {(count: number, pairs: boolean) => [string, string][]} */
function channelChoices(count, pairs) {
  const singles = Array.from({ length: Math.min(count, mostChannels) }, (_, index) => [index + 1]);
  const both = pairs
    ? singles.filter(([first]) => first % 2 === 1 && first < count).map(([first]) => [first, first + 1])
    : [];
  return [...both, ...singles].map((channels) => [channelsText(channels), channelsText(channels)]);
}

/** @param {Form} form */
export async function editSound({ desk, settings: { sound }, save }) {
  /** @type {Device[]} */
  let devices = (await desk.post('devices')).audio;
  const [output, input, channel] = [make('select'), make('select'), make('select')];
  const stems = (desk.status.stems ?? []).map(({ name }) => name.toLowerCase());
  const routes = [...new Set([...Object.keys(usualRoutes), ...Object.keys(sound.routes), ...stems])].map(
    (name) => {
      const select = make('select');
      setChoices(select, [], name in sound.routes ? channelsText(sound.routes[name]) : '');
      return { name, select };
    },
  );

  /** A setting may hold only a part of the name. @type {(name: string, way: 'inputs' | 'outputs') => Device | undefined} */
  function deviceOf(name, way) {
    const usable = devices.filter((device) => device[way] > 0);
    if (!name)
      return usable.find((device) => (way === 'inputs' ? device.default_input : device.default_output));
    return (
      usable.find((device) => device.name === name) ??
      usable.find((device) => device.name.toLowerCase().includes(name.toLowerCase()))
    );
  }

  function showChannels() {
    const count = deviceOf(output.value, 'outputs')?.outputs ?? 2;
    for (const { name, select } of routes) {
      const usual = usualRoutes[name]?.[1] ?? 'As usual';
      const others = /** @type {[string, string][]} */ ([
        ...channelChoices(count, name !== 'ltc'),
        ['Off', 'Off'],
      ]);
      setChoices(
        select,
        [['', usual], ...others.filter(([text]) => text !== usual || text === select.value)],
        select.value,
      );
    }
    const inputs = deviceOf(input.value || output.value, 'inputs')?.inputs ?? 0;
    setChoices(channel, [['', 'The mix of 1 and 2'], ...channelChoices(inputs, false)], channel.value);
  }

  /** @type {(outputName: string, inputName: string) => void} */
  function showDevices(outputName, inputName) {
    /** @type {(way: 'inputs' | 'outputs') => [string, string][]} */
    const choices = (way) =>
      devices
        .filter((device) => device[way] > 0)
        .map((device) => [device.name, `${device.name} (${device[way]})`]);
    setChoices(
      output,
      [['', specialDevices['']], ...choices('outputs'), ['null', specialDevices.null]],
      outputName,
    );
    setChoices(input, [['', 'The same device'], ...choices('inputs')], inputName);
    showChannels();
  }
  setChoices(channel, [], sound.channel === null ? '' : String(sound.channel + 1));
  showDevices(sound.output, sound.input);
  input.onchange = showChannels;
  output.onchange = () => {
    // Or Listen would look for an input on a device that has none.
    if (!input.value && output.value !== 'null' && !deviceOf(output.value, 'inputs'))
      input.value = deviceOf('', 'inputs')?.name ?? '';
    showChannels();
  };

  const again = make('button', { type: 'button', className: 'quiet' }, 'Look for devices again');
  again.onclick = async () => {
    devices = (await orRefusal(desk.post('devices', { again: true })))?.audio ?? devices;
    showDevices(output.value, input.value);
  };
  const warning = isHalted(desk.status.state)
    ? ''
    : 'Looking again, or a change, interrupts the sound for a moment. The beat goes on.';
  async function submit() {
    const set = routes.filter(({ select }) => select.value);
    await save('save-sound', {
      output: output.value,
      input: input.value,
      channel: channel.value ? Number(channel.value) - 1 : null,
      routes: Object.fromEntries(
        set.map(({ name, select }) => [name, (select.value.match(/\d+/g) ?? []).map(Number)]),
      ),
    });
    notify('The sound is set.');
  }
  const routeFields = routes.map(({ name, select }) => field(usualRoutes[name]?.[0] ?? name, select));
  const content = [
    field('Output device', output),
    make('div', { className: 'routes' }, ...routeFields),
    field('Input device, for Listen and LTC', input),
    field('Input channel', channel, warning),
    again,
  ];
  showForm('Sound', content, { Save: submit });
}
