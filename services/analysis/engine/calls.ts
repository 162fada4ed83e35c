import { CodedError } from '../../platform/errors.js';
import {
  batchRows,
  encodeRequest,
  METHOD,
  replyReader,
  type RpcReply,
  type RpcRequest,
  type Table,
} from './rpc.js';

/** A null takes one byte to send, but far more to hold and to write as JSON. */
const BYTES_PER_CELL = 16;
/** For replies that hold no rows. */
const MAX_PLAIN_REPLY_BYTES = 16 << 20;

export interface ResultLimits {
  maxRows: number;
  maxBytes: number;
}

/** A PerfettoSQL package: module sources by their full name, such as `tracehound.launches`. */
export interface SqlPackage {
  name: string;
  modules: { name: string; sql: string }[];
}

/** One request to a trace processor and the reading of its reply, whatever carries the bytes. */
export interface Call<T> {
  request: Uint8Array;
  /** Takes the next bytes of the reply, and returns whether it is complete. */
  read: (bytes: Uint8Array) => boolean;
  result(): T;
}

const tooLarge = (limit: string): CodedError =>
  new CodedError('result_too_large', `The result has more than ${limit}. Add a LIMIT, or aggregate in SQL.`);

/** `onReply` returns whether that was the last message. */
function reader(maxBytes: number, onReply: (reply: RpcReply) => boolean): Call<unknown>['read'] {
  let received = 0;
  let isComplete = false;
  const read = replyReader((reply) => {
    if (reply.fatalError) throw new Error(reply.fatalError);
    isComplete = onReply(reply);
  });
  return (bytes) => {
    received += bytes.length;
    if (received > maxBytes) throw tooLarge(`${maxBytes} bytes`);
    read(bytes);
    return isComplete;
  };
}

function plain<T>(request: RpcRequest, resultOf: (reply?: RpcReply) => T): Call<T> {
  let only: RpcReply | undefined;
  return {
    request: encodeRequest(request),
    read: reader(MAX_PLAIN_REPLY_BYTES, (reply) => Boolean((only = reply))),
    result: () => resultOf(only),
  };
}

function requireLoaded(reply?: RpcReply): void {
  const error = (reply?.appendResult ?? reply?.finalizeResult)?.error;
  if (error) throw new CodedError('unreadable_trace', error);
}

export const versionIn = (text: string): string => /v[\d.]+/.exec(text)?.[0] ?? 'unknown';

export const version = (): Call<string> =>
  plain({ request: METHOD.status }, (reply) => reply?.status?.version ?? '');

export const reset = (options: { ingestRawFtrace: boolean }): Call<void> =>
  plain({ request: METHOD.reset, resetArgs: options }, () => undefined);

/** A package that is there already stays: its modules may have made their tables. */
export const register = (sqlPackage: SqlPackage): Call<void> =>
  plain({ request: METHOD.registerPackage, packageArgs: sqlPackage }, (reply) => {
    const error = reply?.packageResult?.error;
    if (error && !error.includes('already registered')) throw new Error(error);
  });

export const append = (traceData: Uint8Array): Call<void> =>
  plain({ request: METHOD.append, traceData }, requireLoaded);

export const finalize = (): Call<void> => plain({ request: METHOD.finalize }, requireLoaded);

/** Past a limit `read` throws, in mid-reply, which spoils the instance or the connection. */
export function query(sql: string, { maxRows, maxBytes }: ResultLimits, withTypes = false): Call<Table> {
  const table: Table = { columns: [], rows: [] };
  const maxCells = Math.floor(maxBytes / BYTES_PER_CELL);
  let error = '';
  return {
    request: encodeRequest({ request: METHOD.query, queryArgs: { sql } }),
    read: reader(maxBytes, ({ queryResult }) => {
      if (!queryResult) return true;
      error ||= queryResult.error;
      table.columns.push(...queryResult.columns);
      for (const batch of queryResult.batches) table.rows.push(...batchRows(batch, table.columns.length));
      if (withTypes)
        table.types = (table.types ?? '') + queryResult.batches.flatMap(({ cells }) => cells).join('');
      if (table.rows.length * table.columns.length > maxCells) throw tooLarge(`${maxCells} cells`);
      if (table.rows.length > maxRows) throw tooLarge(`${maxRows} rows`);
      return queryResult.batches.some(({ isLast }) => isLast);
    }),
    result() {
      if (error) throw new CodedError('sql_error', error);
      return table;
    },
  };
}
