// HMAC-SHA256 (RFC 2104, FIPS 180-4). A page that comes over plain HTTP has no `crypto.subtle`.

const blockBytes = 64;

/** @type {number[]} */
const primes = [];
for (let number = 2; primes.length < 64; ++number) {
  if (primes.every((prime) => number % prime !== 0)) primes.push(number);
}
/** @param {number} root The standard's constants are the first 32 bits of the fractions of roots of primes. */
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
const initial = primes.slice(0, 8).map(Math.sqrt).map(fractionBits);
const roundConstants = primes.map(Math.cbrt).map(fractionBits);

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @type {(state: number[], message: DataView, offset: number) => number[]} */
function compress(state, message, offset) {
  const words = new Int32Array(64);
  for (let i = 0; i < 16; ++i) words[i] = message.getInt32(offset + 4 * i);
  for (let i = 16; i < 64; ++i) {
    const far = words[i - 15];
    const near = words[i - 2];
    const mixed =
      (rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3)) +
      (rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10));
    words[i] = words[i - 16] + words[i - 7] + mixed;
  }
  let working = state;
  for (let i = 0; i < 64; ++i) {
    const [a, b, c, d, e, f, g, h] = working;
    const first =
      h +
      (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) +
      ((e & f) ^ (~e & g)) +
      roundConstants[i] +
      words[i];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    working = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return state.map((word, i) => (word + working[i]) | 0);
}

/** @type {(head: Uint8Array, tail?: Uint8Array) => Uint8Array} */
function sha256(head, tail = new Uint8Array()) {
  const size = head.length + tail.length;
  const padded = new Uint8Array(Math.ceil((size + 9) / blockBytes) * blockBytes);
  padded.set(head);
  padded.set(tail, head.length);
  padded[size] = 0x80;
  const view = new DataView(padded.buffer);
  view.setBigUint64(padded.length - 8, BigInt(size * 8));
  let state = initial;
  for (let offset = 0; offset < padded.length; offset += blockBytes) state = compress(state, view, offset);
  state.forEach((word, i) => view.setInt32(4 * i, word));
  return padded.slice(0, 32);
}

/** @type {(key: Uint8Array, message: Uint8Array) => Uint8Array} */
export function hmacSha256(key, message) {
  const block = new Uint8Array(blockBytes);
  block.set(key.length > blockBytes ? sha256(key) : key);
  const masked = (/** @type {number} */ mask) => block.map((byte) => byte ^ mask);
  return sha256(masked(0x5c), sha256(masked(0x36), message));
}
