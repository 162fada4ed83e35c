import { Server, Socket } from 'node:net';

const addressOf = (host, port) => `${host}:${port}`;

/**
 * From now on this process connects only to servers that it started and to the tests' database, and looks up no
 * name. Returns the list of the addresses that it was stopped from reaching.
 */
export function fenceIn() {
  const database = process.env.TEST_DATABASE_URL && new URL(process.env.TEST_DATABASE_URL);
  const allowed = new Set(database ? [addressOf(database.hostname, database.port || 5432)] : []);
  const stopped = [];

  const { listen } = Server.prototype;
  Server.prototype.listen = function (...args) {
    this.once('listening', () => allowed.add(addressOf(this.address().address, this.address().port)));
    return listen.apply(this, args);
  };

  const { connect } = Socket.prototype;
  Socket.prototype.connect = function (...args) {
    // net.connect passes its arguments on as one array.
    const [first, second] = args.flat();
    const address = typeof first === 'object' ? addressOf(first.host, first.port) : addressOf(second, first);
    if (allowed.has(address)) return connect.apply(this, args);
    stopped.push(address);
    process.nextTick(() => this.destroy(new Error(`The tests may not connect to ${address}.`)));
    return this;
  };
  return stopped;
}
