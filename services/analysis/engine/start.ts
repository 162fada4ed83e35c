import { setMaxListeners } from 'node:events';
import type { Config } from '../../platform/config.js';
import { CodedError, hasCode } from '../../platform/errors.js';
import type { SqlPackage } from './calls.js';
import type { Engine } from './engine.js';
import { startNative } from './native.js';
import { startPool } from './pool.js';
import type { TraceFile } from './session.js';

/** Runs `work` with the trace at its path, fetching it if it is kept on another machine. */
export type WithFile = <T>(trace: TraceFile, work: () => Promise<T>) => Promise<T>;

/** Chooses the trace processor for each piece of work: Wasm, the native shell, or one that the user runs. */
export async function startEngine(
  limits: Config['engine'],
  sqlPackage: SqlPackage,
  withFile: WithFile = (_trace, work) => work(),
): Promise<Engine> {
  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);
  const native = limits.nativePath ? await startNative(limits.nativePath, limits, sqlPackage) : undefined;
  const pool = await startPool(limits, sqlPackage, shutdown.signal);
  // Our SQL is written against one version, so another is only a last resort.
  const isNativeFirst = limits.prefersNative && native?.version === pool.version;

  const engine: Engine = {
    ...pool,
    version:
      native && native.version !== pool.version ? `${pool.version}, native ${native.version}` : pool.version,

    async withTrace(trace, options, work) {
      const signals = options.signal ? [shutdown.signal, options.signal] : [shutdown.signal];
      if (trace.rpcPort) {
        const { externalSession } = await import('./external.js');
        return work(await externalSession(trace.rpcPort, limits, sqlPackage, signals));
      }
      if (!native) return pool.withTrace(trace, options, work);
      const isUntrusted = Boolean(options.once ?? options.isolated);
      if (isUntrusted || !(isNativeFirst || native.isNeededFor(trace))) {
        try {
          return await pool.withTrace(trace, options, work);
        } catch (error) {
          if (!hasCode(error, 'memory_limit_exceeded')) throw error;
          // SQL on a native build can read and write the server's files.
          if (isUntrusted)
            throw new CodedError(error.code, `${error.message} The native shell runs built-in Skills only.`);
        }
      }
      return native.withTrace(trace, { isPassing: options.isPassing, signals }, work);
    },

    unload: (tenantId, hashes) => pool.unload(tenantId, hashes) + (native?.unload(tenantId, hashes) ?? 0),

    stats: (tenantId) => ({ ...pool.stats(tenantId), native: native?.loaded(tenantId) ?? [] }),

    async close() {
      const reason = new CodedError('shutting_down', 'The server is shutting down. Try again shortly.');
      shutdown.abort(reason);
      await Promise.all([pool.close(), native?.close(reason)]);
    },
  };

  return {
    ...engine,
    withTrace: (trace, options, work) => withFile(trace, () => engine.withTrace(trace, options, work)),
    dedicate: (trace, signal) => withFile(trace, () => engine.dedicate(trace, signal)),
  };
}
