const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** @param {string} text */
export const toUtf8 = (text) => encoder.encode(text);
/** @param {Uint8Array} bytes */
export const fromUtf8 = (bytes) => decoder.decode(bytes);

/**
 * Text with a `?` for each control character, direction control and lone surrogate.
 * @param {string} text
 */
export const printable = (text) => text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, '?');

/**
 * A user's value for a message: printable, shortened and in quotes.
 * @param {unknown} value
 */
export function inQuotes(value) {
  const text = String(value);
  return `'${printable(text.slice(0, 200))}${text.length > 200 ? '...' : ''}'`;
}
