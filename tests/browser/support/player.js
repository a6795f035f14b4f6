// A scripted player of /play. It keeps time by a client of its own, and sends real input events that carry
// the times at which they were meant, so that a busy machine only makes them arrive late.
import assert from 'node:assert/strict';

import { Client } from '../../../lib/js/src/node.js';
import { Daemon, scratch, tactus, until } from '../../js/support/daemon.js';
import { download, isChromium, open } from './browser.js';

/** Painting without a graphics card is slow, so the windows are small. */
export const smallDesktop = { viewport: { width: 700, height: 440 } };
export const smallPhone = { viewport: { width: 320, height: 520 }, hasTouch: true, isMobile: true };

/** About 8 frames a second, which is far too few for a game that judged by its frames. */
function slowFrames() {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => setTimeout(() => request(draw), 110);
}

/** A file at 120 BPM. Its last cue keeps the song going until the test stops it. */
export function chartFile(chart) {
  const usual = { lanes: 4, tempo: { bpms: [{ quarter: 0, bpm: 120 }] }, cues: [{ time: 600, id: 'end' }] };
  return scratch().write('chart.json', JSON.stringify({ ...usual, ...chart }));
}

/** A daemon, and the player's own sense of its time. */
export class Band {
  static async start(t, ...args) {
    const band = new Band();
    band.daemon = await Daemon.start(...args);
    band.client = await Client.connect({ server: band.daemon.server });
    t.after(() => {
      band.client.close();
      return band.daemon.stop();
    });
    await band.until(() => band.client.sync().lock === 'locked');
    return band;
  }

  /** Gives the first frame that passes `test`. */
  until(test) {
    return until(() => {
      const frame = this.client.poll();
      return test(frame) && frame;
    }, String(test));
  }

  /** Plays on from 301 s, the middle of a `chartFile`. Notes from there on wait for a slow page. */
  async skip(...players) {
    await this.daemon.ctl('seek', 301);
    await this.daemon.ctl('play');
    await this.until(({ input }) => input.playing && input.position >= 301);
    for (const player of players) await player.hasSkipped();
  }

  /** Calls each `[position, action]` once the song is there, with that moment in seconds since 1970. */
  async perform(moves) {
    const { time, input } = await this.until((frame) => frame.input.playing);
    for (const [position, action] of [...moves].sort((a, b) => a[0] - b[0])) {
      const due = time + (1000 * (position - input.position)) / input.speed;
      await until(() => performance.now() >= due);
      await action((performance.timeOrigin + due) / 1000);
    }
  }
}

export class Player {
  #fingers = new Map();

  /** Opens the menu. `stored` is what the browser has kept of an earlier visit. */
  static async open(t, browser, band, { device = smallDesktop, stored, prepare } = {}) {
    const menu = await open(t, browser, `${band.daemon.url}/play`, device, async (page) => {
      if (stored) await page.addInitScript((text) => localStorage.setItem('tactus.play', text), stored);
      await page.addInitScript(slowFrames);
      await prepare?.(page);
    });
    await menu.waitForSelector('#menu-sync[data-lock=locked]');
    return Player.at(menu);
  }

  /** Gives input to any page. Only Chromium takes input with a time: `key`, `mouse` and `finger` need it. */
  static async at(page) {
    const devtools = isChromium(page) && (await page.context().newCDPSession(page));
    return Object.assign(new Player(), { page, devtools });
  }

  /** Joins the music, which starts it if it stands still. */
  async join() {
    await this.page.click('#menu .play');
    await this.page.waitForSelector('#title:not(:empty)');
    await until(async () => ['', 'Get ready'].includes(await this.page.textContent('#banner')), 'the music');
  }

  /** Waits until the page has heard of `Band.skip`. */
  async hasSkipped() {
    const progress = () => new DOMMatrix(document.querySelector('#progress').style.transform).a;
    await until(async () => (await this.page.evaluate(progress)) > 0.49, 'the progress bar');
  }

  key(code, down, more = {}) {
    const event = {
      type: down ? 'keyDown' : 'keyUp',
      code,
      key: code.replace('Key', '').toLowerCase(),
      ...more,
    };
    return (timestamp) => this.devtools.send('Input.dispatchKeyEvent', { ...event, timestamp });
  }

  mouse(point, down) {
    const event = { type: down ? 'mousePressed' : 'mouseReleased', ...point, button: 'left', clickCount: 1 };
    return (timestamp) => this.devtools.send('Input.dispatchMouseEvent', { ...event, timestamp });
  }

  /** Each point is one finger's. */
  finger(point, down) {
    if (!this.#fingers.has(point)) this.#fingers.set(point, this.#fingers.size);
    const event = {
      type: down ? 'touchStart' : 'touchEnd',
      touchPoints: [{ ...point, id: this.#fingers.get(point) }],
    };
    return (timestamp) => this.devtools.send('Input.dispatchTouchEvent', { ...event, timestamp });
  }

  /** The moves that press `control` at `from` and release it at `to`. */
  stroke(how, control, from, to = from + 0.05) {
    return [
      [from, this[how](control, true)],
      [to, this[how](control, false)],
    ];
  }

  /** Waits until an element shows `text`. */
  async sees(selector, text) {
    await until(
      async () => (await this.page.textContent(selector)) === text,
      `${selector} to show '${text}'`,
    );
  }

  /** A round with no press has no result. */
  async pressAnyNote() {
    await until(async () => (await this.page.textContent('#grade')) !== '', 'a note');
    await this.page.keyboard.press('KeyF');
  }

  save(button) {
    return download(this.page, button);
  }

  /**
   * Checks that the results screen shows what `tactus judge` gives for the page's replay, and gives that.
   * With no `chart`, it is the one that the page saves.
   */
  async verdict(chart, rules = 'classic') {
    const { page } = this;
    await page.waitForSelector('#results:visible');
    const files = [chart ?? (await this.save('#save-chart')), await this.save('#save-replay')];
    const { output, errors } = await tactus('judge', ...files, '--rules', rules, '--json');
    assert.equal(errors, '');
    const judged = JSON.parse(output);
    assert.equal(await page.textContent('#result-score'), judged.score.toLocaleString('en-US'));
    assert.equal(await page.textContent('#result-combo'), String(judged.max_combo));
    assert.deepEqual(
      await page.locator('#grades .count').allTextContents(),
      Object.values(judged.grades).map(String),
    );
    const bins = await page
      .locator('#errors .bins div')
      .evaluateAll((bars) => bars.map((bar) => parseInt(bar.title)));
    const pressed = judged.notes.filter((note) => note.error_ms !== null);
    assert.equal(
      bins.reduce((sum, count) => sum + count),
      pressed.length,
    );
    return { ...judged, played: judged.notes.map((note) => note.grade).join(' ') };
  }
}
