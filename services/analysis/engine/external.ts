import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import type { Config } from '../../platform/config.js';
import { CodedError } from '../../platform/errors.js';
import * as calls from './calls.js';
import { deadlinesOf, resultLimitsOf, stoppable } from './limits.js';
import type { Session } from './session.js';
import { NO_ENDING } from './trace-file.js';

/** Says nothing of what did answer, which may be any service of this machine. */
const unreachable = (port: number): CodedError =>
  new CodedError(
    'trace_processor_unreachable',
    `No trace processor answers at 127.0.0.1:${port}. Start one: trace_processor_shell --httpd --http-port ${port} TRACE`,
  );

async function post<T>(port: number, call: calls.Call<T>, signal: AbortSignal): Promise<T> {
  const headers = { 'content-type': 'application/x-protobuf' };
  const request = httpRequest({
    host: '127.0.0.1',
    port,
    path: '/rpc',
    method: 'POST',
    headers,
    agent: false,
    signal,
  });
  try {
    // A failure after the headers also ends the response, which is where it is heard.
    request.on('error', () => undefined).end(call.request);
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    if (response.statusCode === 200)
      for await (const bytes of response) if (call.read(bytes as Buffer)) return call.result();
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof CodedError) throw error;
  } finally {
    request.destroy();
  }
  throw unreachable(port);
}

/** A session on the user's own `trace_processor_shell --httpd`. A deadline ends our wait, but not its work. */
export async function externalSession(
  port: number,
  limits: Config['engine'],
  sqlPackage: calls.SqlPackage,
  signals: AbortSignal[],
): Promise<Session> {
  function run<T>(call: calls.Call<T>): Promise<T> {
    const stop = new AbortController();
    return stoppable(
      () => post(port, call, stop.signal),
      deadlinesOf(limits).query,
      signals,
      (reason) => stop.abort(reason),
    );
  }
  const version = await run(calls.version());
  if (!version) throw unreachable(port);
  // The process may have been started again, or given another trace, since the last session.
  await run(calls.register(sqlPackage));
  return {
    version: calls.versionIn(version),
    // Its file is not ours to see, so the caller must not judge the trace by this.
    ending: NO_ENDING,
    query: (sql, options) => run(calls.query(sql, resultLimitsOf(limits), options?.withTypes)),
  };
}
