// The package as Node sees it: the same, over UDP.
/** @import { ConnectOptions } from './types.js' */
import { Client as WebClient } from './client/client.js';
import { Connection } from './client/connection.js';
import { udp } from './links/udp.js';

export * from './index.js';

export class Client extends WebClient {
  /** @param {ConnectOptions} [options] */
  static connect(options = {}) {
    return new this(new Connection(options, udp));
  }
}
