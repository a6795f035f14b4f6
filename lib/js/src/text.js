const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** @param {string} text */
export const toUtf8 = (text) => encoder.encode(text);
/** @param {Uint8Array} bytes */
export const fromUtf8 = (bytes) => decoder.decode(bytes);

/**
 * A user's value for a message: short, and on one line.
 * @param {unknown} value
 */
export function inQuotes(value) {
  const text = String(value);
  const shown = Array.from(text.slice(0, 200), (letter) =>
    letter < ' ' || letter === '\x7f' ? '?' : letter,
  );
  return `'${shown.join('')}${text.length > 200 ? '...' : ''}'`;
}
