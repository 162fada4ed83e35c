import { spawn, type ChildProcessByStdio } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { CodedError, hasCode } from '../../platform/errors.js';
import type { Call } from './calls.js';

/** One `trace_processor_shell --stdiod`. It opens no port, and ends when its input does, so it cannot outlive us. */
export class Shell {
  readonly ended: Promise<void>;
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  #current?: { read: Call<unknown>['read']; resolve(): void; reject(reason: Error): void };
  #previous: Promise<unknown> = Promise.resolve();
  #failure?: Error;

  constructor(path: string) {
    // It parses what tenants upload, so it is given none of our settings.
    this.#child = spawn(path, ['--stdiod'], { env: {}, stdio: ['pipe', 'pipe', 'ignore'] });
    const crashed = (): void =>
      this.stop(
        new CodedError('engine_crashed', 'The native trace engine stopped. It may have run out of memory.'),
      );
    this.ended = new Promise((resolve) => this.#child.once('close', () => resolve()));
    this.#child.on('error', crashed).on('exit', crashed);
    this.#child.stdin.on('error', crashed);
    this.#child.stdout.on('data', (bytes: Buffer) => {
      try {
        if (this.#current?.read(bytes)) this.#current.resolve();
      } catch (error) {
        if (hasCode(error, 'result_too_large')) this.stop(error);
        else crashed();
      }
    });
  }

  get isAlive(): boolean {
    return !this.#failure;
  }

  /** Calls take turns, so that the bytes of two replies never arrive together. */
  run<T>(call: Call<T>): Promise<T> {
    const send = (): Promise<void> =>
      new Promise((resolve, reject) => {
        if (this.#failure) return reject(this.#failure);
        this.#current = { read: call.read, resolve, reject };
        this.#child.stdin.write(call.request);
      });
    const replied = this.#previous.then(send, send).finally(() => (this.#current = undefined));
    this.#previous = replied;
    return replied.then(() => call.result());
  }

  stop(reason: Error = new CodedError('cancelled', 'The trace was unloaded.')): void {
    this.#failure ??= reason;
    this.#current?.reject(this.#failure);
    this.#child.kill('SIGKILL');
    this.#child.stdin.destroy();
    this.#child.stdout.destroy();
  }
}
