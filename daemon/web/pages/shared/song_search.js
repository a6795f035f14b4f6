// Which songs a few typed words mean.

/**
 * @typedef {object} ListedSong
 * @property {string} file
 * @property {string} name Its path within the media folders.
 * @property {string} title
 * @property {string} artist
 * @property {boolean} beside Whether charts lie beside it.
 * @property {boolean} list Whether it is a set list.
 */

/** Letters that Unicode does not take apart. @type {Record<string, string>} */
const plainLetters = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
  ς: 'σ',
  '’': "'",
};

/** Without case and accents. @param {string} text */
const folded = (text) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[ßæœøłđðþıς’]/g, (letter) => plainLetters[letter]);

/** @type {WeakMap<ListedSong, string>} */
const texts = new WeakMap();

/** @param {ListedSong} song */
export const labelOf = ({ title, name }) => title || name.replace(/^.*\//, '').replace(/(.)\.\w{2,4}$/, '$1');

/**
 * Those that hold every word, and first those whose titles do.
 * @type {(songs: ListedSong[], typed: string) => ListedSong[]}
 */
export function search(songs, typed) {
  const words = folded(typed).split(/\s+/).filter(Boolean);
  /** @type {ListedSong[][]} */
  const [best, others] = [[], []];
  for (const song of songs) {
    const text = texts.get(song) ?? folded(`${labelOf(song)}\n${song.artist} ${song.name}`);
    texts.set(song, text);
    if (!words.every((word) => text.includes(word))) continue;
    (words.every((word) => text.indexOf(word) < text.indexOf('\n')) ? best : others).push(song);
  }
  return best.concat(others);
}
