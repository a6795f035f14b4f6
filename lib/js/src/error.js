/** Input that Tactus refuses. The message is one line that names the cause, fit to show to a user. */
export class TactusError extends Error {
  /** @param {string} message */
  constructor(message) {
    super(message);
    this.name = 'TactusError';
  }
}
