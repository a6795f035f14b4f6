// The cue editor, as a hand on a mouse meets it.
import { readFileSync } from 'node:fs';

import { until } from '../../js/support/daemon.js';
import { openConsole } from './console.js';

/** How far down the canvas each part is. */
const heights = { ruler: 10, cues: 37, ranges: 63, waves: 200 };

export async function openEditor(t, browser, args, device) {
  const desk = await openConsole(t, browser, args, device);
  const { page, button, shows } = desk;
  await desk.view('Cues');
  await page.locator('#waves').waitFor();
  /** What `read` gives of the editor, in the page. */
  const ask = (read, argument) =>
    page.evaluate(
      `import('/console/main.js').then(({ editor }) => (${read})(editor, ${JSON.stringify(argument)}))`,
    );
  await until(() => ask(({ view }) => view.width > 1));

  async function pointAt(time, part) {
    const { x, y } = await page.locator('#waves').boundingBox();
    return [x + (await ask(({ view }, at) => view.xOf(at), time)), y + heights[part]];
  }
  return {
    ...desk,
    ask,
    pointAt,
    click: async (time, part, options) => page.mouse.click(...(await pointAt(time, part)), options),
    async drag(from, to, part) {
      await page.mouse.move(...(await pointAt(from, part)));
      await page.mouse.down();
      await page.mouse.move(...(await pointAt(to, part)), { steps: 4 });
      await page.mouse.up();
    },
    /** Gives the chart that is then in the file. */
    async save(file) {
      await button('Save').click();
      await shows('#edit-file', /· saved/);
      return JSON.parse(readFileSync(file, 'utf8'));
    },
  };
}
