// Everything public. Other files of this package may change.
export * from './types.js';
export { TactusError } from './error.js';
