/** @import { Steps } from './steps.js' */

const bytesInStep = 1 << 17;

/**
 * Carries 64-bit FNV-1a on over more bytes. It works in halves, because BigInt is too slow for a chart.
 * @param {Uint8Array} bytes
 */
export function hashOf(bytes, hash = 0xcbf29ce484222325n) {
  let high = Number(hash >> 32n) | 0;
  let low = Number(hash & 0xffffffffn) | 0;
  for (let i = 0; i < bytes.length; ++i) {
    low ^= bytes[i];
    // The prime is 2^40 + 0x1b3.
    const carry = ((low >>> 16) * 0x1b3 + (((low & 0xffff) * 0x1b3) >>> 16)) >>> 16;
    high = (Math.imul(high, 0x1b3) + carry + (low << 8)) | 0;
    low = Math.imul(low, 0x1b3);
  }
  return (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
}

/**
 * @param {Uint8Array} bytes
 * @returns {Steps<bigint>}
 */
export function* hashInSteps(bytes) {
  let hash = hashOf(bytes.subarray(0, bytesInStep));
  for (let at = bytesInStep; at < bytes.length; at += bytesInStep) {
    yield;
    hash = hashOf(bytes.subarray(at, at + bytesInStep), hash);
  }
  return hash;
}
