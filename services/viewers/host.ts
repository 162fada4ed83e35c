import { setMaxListeners } from 'node:events';
import type { DedicatedInstance } from '../analysis/engine/dedicated.js';
import { CodedError } from '../platform/errors.js';

const MAX_WAITING = 256;

export type Priority = 'p0' | 'p1' | 'p2';

interface Waiting {
  priority: Priority;
  start(): void;
}

/** A lease on this server: its instance, which loads on demand, and the requests that wait for it. */
export class Host {
  sockets = 0;
  isDraining = false;
  readonly #waiting: Waiting[] = [];
  #isBusy = false;
  #instance?: DedicatedInstance;
  #loading?: Promise<DedicatedInstance>;
  /** Aborts when the present instance ends, and with it all that its clients have made. */
  #life = new AbortController();
  #closedBy?: Error;

  constructor(
    readonly generation: number,
    readonly load: (signal: AbortSignal) => Promise<DedicatedInstance>,
    readonly onDrained: () => void,
  ) {}

  get state(): 'starting' | 'active' | 'crashed' {
    if (this.#instance) return 'active';
    return this.#loading ? 'starting' : 'crashed';
  }

  get bytes(): number | undefined {
    return this.#instance?.bytes;
  }

  get queueLength(): number {
    return this.#waiting.length;
  }

  get isBusy(): boolean {
    return this.#isBusy;
  }

  /** Loads the instance if there is none. The signal aborts when that instance ends. */
  async ready(): Promise<AbortSignal> {
    const loading = this.#loaded();
    const { signal } = this.#life;
    await loading;
    return signal;
  }

  /** `signal` withdraws a request that still waits. One that runs is left to finish: stopping it ends the instance. */
  async send(stream: Uint8Array, priority: Priority, signal: AbortSignal): Promise<Uint8Array> {
    await this.#turn(priority);
    try {
      signal.throwIfAborted();
      const instance = await this.#loaded();
      return await instance.send(stream).catch((error: unknown) => {
        if (!instance.isAlive) this.#discard(error);
        throw error;
      });
    } finally {
      const next = this.#waiting.shift();
      this.#isBusy = next !== undefined;
      if (next) next.start();
      else if (this.isDraining) this.onDrained();
    }
  }

  close(reason: Error): void {
    this.#closedBy ??= reason;
    this.#discard(reason);
  }

  async #turn(priority: Priority): Promise<void> {
    if (!this.#isBusy) return void (this.#isBusy = true);
    if (this.#waiting.length >= MAX_WAITING) {
      throw new CodedError(
        'viewer_busy',
        `${MAX_WAITING} requests wait for this lease. Wait for some of them.`,
        { retryable: true },
      );
    }
    const place = this.#waiting.findLastIndex((waiting) => waiting.priority <= priority) + 1;
    await new Promise<void>((start) => this.#waiting.splice(place, 0, { priority, start }));
  }

  #loaded(): Promise<DedicatedInstance> {
    if (this.#closedBy) return Promise.reject(this.#closedBy);
    if (this.#loading) return this.#loading;
    const { signal } = (this.#life = new AbortController());
    setMaxListeners(0, signal);
    return (this.#loading = this.load(signal).then(
      (instance) => (this.#instance = instance),
      (error: unknown) => {
        this.#discard(error);
        throw error;
      },
    ));
  }

  #discard(reason: unknown): void {
    this.#instance = this.#loading = undefined;
    this.#life.abort(reason);
  }
}
