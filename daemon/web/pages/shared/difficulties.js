// A list of the loaded song's difficulties, which loads the one that is chosen.
import { setChoices } from './dom.js';
import { difficultyLabel } from './song_picker.js';

/** @import { Chart, Client } from '/tactus/index.js' */

export class Difficulties {
  #file = '';
  #client;
  #select;
  #onChange;
  #chosen = '';
  /** @type {Chart | null | undefined} */
  #chart;

  /**
   * @param {Client} client
   * @param {HTMLSelectElement} select
   * @param {(args: string[]) => Promise<unknown>} load
   * @param {(hasChoice: boolean) => void} onChange
   */
  constructor(client, select, load, onChange) {
    this.#client = client;
    this.#select = select;
    this.#onChange = onChange;
    select.onchange = async () => {
      await load([this.#file, `difficulty=${select.value}`]);
      select.value = this.#chosen;
      this.#chart = undefined;
    };
  }

  /** Cheap enough for every frame. @param {Chart | null} chart */
  async follow(chart) {
    if (chart === this.#chart) return;
    this.#chart = chart;
    const reply = chart?.notes.length ? await this.#client.send('difficulties') : null;
    if (chart !== this.#chart) return;
    /** @type {{difficulties?: string[], file?: string, chosen?: string}} */
    const { difficulties = [], file = '', chosen = '' } = reply?.ok ? JSON.parse(reply.text) : {};
    const wanted = chosen.toLowerCase();
    const fits = (/** @type {string} */ name) =>
      [name, name.replace(/^[^:]*:/, '')].some((text) => text.toLowerCase() === wanted);
    this.#file = file;
    this.#chosen = difficulties.find(fits) ?? difficulties[0] ?? '';
    setChoices(
      this.#select,
      difficulties.map((name) => [name, difficultyLabel(name)]),
      this.#chosen,
    );
    this.#onChange(difficulties.length > 1);
  }
}
