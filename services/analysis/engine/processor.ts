import { CodedError } from '../../platform/errors.js';
import { batchRows, encodeRequest, METHOD, replyReader } from './rpc.js';
import type { RpcReply, RpcRequest, Table } from './rpc.js';

/** A null takes one byte to send, but far more to hold and to write as JSON. */
const BYTES_PER_CELL = 16;

export interface Transport {
  send(request: Uint8Array, onReply: (bytes: Uint8Array) => void): void;
}

export interface ResultLimits {
  maxRows: number;
  maxBytes: number;
}

/** A PerfettoSQL package: module sources by their full name, such as `tracehound.launches`. */
export interface SqlPackage {
  name: string;
  modules: { name: string; sql: string }[];
}

/** The trace processor's methods. */
export class Processor {
  constructor(readonly transport: Transport) {}

  version(): string {
    let version = '';
    this.#call({ request: METHOD.status }, (reply) => (version = reply.status?.version ?? ''));
    return version;
  }

  reset(options: { ingestRawFtrace: boolean }): void {
    this.#call({ request: METHOD.reset, resetArgs: options });
  }

  register(sqlPackage: SqlPackage): void {
    this.#call({ request: METHOD.registerPackage, packageArgs: sqlPackage }, ({ packageResult }) => {
      if (packageResult?.error) throw new Error(packageResult.error);
    });
  }

  append(traceData: Uint8Array): void {
    this.#load({ request: METHOD.append, traceData });
  }

  finalize(): void {
    this.#load({ request: METHOD.finalize });
  }

  /** Past a limit this throws through the running engine, which stops the query and spoils the instance. */
  query(sql: string, limits: ResultLimits): Table {
    const table: Table = { columns: [], rows: [] };
    const tooLarge = (limit: string): CodedError =>
      new CodedError(
        'result_too_large',
        `The result has more than ${limit}. Add a LIMIT, or aggregate in SQL.`,
      );
    const maxCells = Math.floor(limits.maxBytes / BYTES_PER_CELL);
    let error = '';
    let received = 0;
    const read = replyReader(({ queryResult }) => {
      if (!queryResult) return;
      error ||= queryResult.error;
      table.columns.push(...queryResult.columns);
      for (const batch of queryResult.batches) table.rows.push(...batchRows(batch, table.columns.length));
      if (table.rows.length * table.columns.length > maxCells) throw tooLarge(`${maxCells} cells`);
      if (table.rows.length > limits.maxRows) throw tooLarge(`${limits.maxRows} rows`);
    });
    this.transport.send(encodeRequest({ request: METHOD.query, queryArgs: { sql } }), (bytes) => {
      received += bytes.length;
      if (received > limits.maxBytes) throw tooLarge(`${limits.maxBytes} bytes`);
      read(bytes);
    });
    if (error) throw new CodedError('sql_error', error);
    return table;
  }

  #load(request: RpcRequest): void {
    this.#call(request, (reply) => {
      const error = (reply.appendResult ?? reply.finalizeResult)?.error;
      if (error) throw new CodedError('unreadable_trace', error);
    });
  }

  #call(request: RpcRequest, onReply: (reply: RpcReply) => unknown = () => undefined): void {
    const read = replyReader((reply) => {
      if (reply.fatalError) throw new Error(reply.fatalError);
      onReply(reply);
    });
    this.transport.send(encodeRequest(request), read);
  }
}
