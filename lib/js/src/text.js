const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
/** In bytes. */
const longestQuote = 200;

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
  // This takes only whole characters.
  const { read } = encoder.encodeInto(text, new Uint8Array(longestQuote));
  return `'${printable(text.slice(0, read))}${read === text.length ? '' : '...'}'`;
}

/**
 * As C++ writes a number: the shorter of its plain and its scientific form.
 * @param {number} value
 */
export function numberText(value) {
  const scientific = value.toExponential().replace(/(e[+-])(\d)$/, '$10$2');
  const plain = String(value);
  return plain.includes('e') || scientific.length < plain.length ? scientific : plain;
}

/**
 * Not-a-number unless the text is a decimal number.
 * @param {string} text
 */
export const parseNumber = (text) =>
  /^[ \t\r\n]*[-+]?[\d.]+(e[-+]?\d+)?[ \t\r\n]*$/i.test(text) ? Number(text) : NaN;
