import * as calls from './calls.js';
import type { Table } from './rpc.js';

export interface Transport {
  send(request: Uint8Array, onReply: (bytes: Uint8Array) => void): void;
}

/** The methods of a trace processor on this thread, whose replies arrive during the call. */
export class Processor {
  constructor(readonly transport: Transport) {}

  version(): string {
    return this.#run(calls.version());
  }

  reset(options: { ingestRawFtrace: boolean }): void {
    this.#run(calls.reset(options));
  }

  register(sqlPackage: calls.SqlPackage): void {
    this.#run(calls.register(sqlPackage));
  }

  append(traceData: Uint8Array): void {
    this.#run(calls.append(traceData));
  }

  finalize(): void {
    this.#run(calls.finalize());
  }

  /** Past a limit this throws through the running engine, which stops the query and spoils the instance. */
  query(sql: string, limits: calls.ResultLimits, withTypes?: boolean): Table {
    return this.#run(calls.query(sql, limits, withTypes));
  }

  #run<T>(call: calls.Call<T>): T {
    this.transport.send(call.request, call.read);
    return call.result();
  }
}
