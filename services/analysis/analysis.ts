import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Quality } from '../../schemas/generated/common.js';
import type { Config } from '../platform/config.js';
import { CodedError, hasCode } from '../platform/errors.js';
import { fingerprint } from '../platform/hash.js';
import type { Ask } from '../platform/models/calls.js';
import type { Engine } from './engine/engine.js';
import type { Table } from './engine/rpc.js';
import type { Session, SessionOptions, TraceFile } from './engine/session.js';
import { startEngine, type WithFile } from './engine/start.js';
import { unrelatedLosses } from './losses.js';
import { readMetadata } from './metadata.js';
import { assessQuality, refusal } from './quality.js';
import { allowanceFor } from './skills/allowance.js';
import { Catalog } from './skills/catalog.js';
import { Execution, type Runtime } from './skills/execution.js';
import { checkParams, resolveInputs, undeclaredIn } from './skills/inputs.js';
import { withAnswers } from './skills/model-steps.js';
import { toResult, type SkillResult } from './skills/result.js';
import type { Row } from './skills/rows.js';
import { adviceFitter } from './user-builds.js';

export interface RunOptions extends Omit<SessionOptions, 'isolated' | 'once'> {
  /** Answers the steps that need a model. Without it they are skipped. */
  ask?: Ask;
}

/** A Skill with checked parameters, ready to run on any trace. */
export interface Plan {
  /** Covers all that decides the result, but for the trace and its mapping. */
  cacheKey: string;
  run(trace: TraceFile, options?: RunOptions): Promise<SkillResult>;
}

/** Everything that can be learnt from a trace file, with no database and no HTTP. */
export interface Analysis {
  engine: Engine;
  /** What every workspace has. */
  catalog: Catalog;
  /** Changes with the engine, the built-in SQL or this folder's code. */
  version: string;
  /** Refuses a file that holds no trace. */
  inspect(trace: TraceFile, signal?: AbortSignal): Promise<Quality>;
  plan(skillId: string, params: Row, catalog?: Catalog): Plan;
  /** SQL is isolated, unless the caller says that it wrote it itself. */
  query(trace: TraceFile, sql: string, signal?: AbortSignal, isOurs?: boolean): Promise<Table>;
}

/** Hashing the code spares us a version number that someone must remember to raise. */
const ownCode = (): string[] =>
  readdirSync(import.meta.dirname, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.js'))
    .sort()
    .map((path) => readFileSync(join(import.meta.dirname, path), 'utf8'));

/** The engine's errors are tracebacks that end in the cause, under a caret. */
export async function queryWithBriefErrors(
  session: Session,
  ...query: Parameters<Session['query']>
): Promise<Table> {
  try {
    return await session.query(...query);
  } catch (error) {
    if (!hasCode(error, 'sql_error')) throw error;
    const cause = error.message.split(/^ *\^ *$/m).at(-1) ?? error.message;
    throw new CodedError('sql_error', cause.trim(), { details: error.message });
  }
}

export async function startAnalysis(
  limits: Config['engine'],
  common = new Catalog(),
  withFile?: WithFile,
  fitterFor = adviceFitter,
): Promise<Analysis> {
  const sqlPackage = common.builtIn.sqlPackage();
  const engine = await startEngine(limits, sqlPackage, withFile);
  const sqlPackageHash = fingerprint(sqlPackage);
  const version = fingerprint([engine.version, engine.binaryHash, sqlPackageHash, ownCode()]);

  /** Only an isolated instance has raw events. A trace too large for one still gives a Skill all the rest. */
  const withRawEvents: Engine['withTrace'] = (trace, options, work) =>
    engine.withTrace(trace, { ...options, isolated: true }, work).catch((error: unknown) => {
      if (!hasCode(error, 'memory_limit_exceeded')) throw error;
      return engine.withTrace(trace, options, work);
    });

  return {
    engine,
    catalog: common,
    version,

    async inspect(trace, signal) {
      try {
        return await engine.withTrace(trace, { signal }, (session) => assessQuality(session, trace));
      } catch (error) {
        engine.unload(trace.tenantId, [trace.sha256]);
        const isRawComplaint = hasCode(error, 'unreadable_trace', 'engine_crashed') && !error.fields.details;
        throw isRawComplaint ? refusal(error.message) : error;
      }
    },

    plan(skillId, given, catalog = common) {
      const skill = catalog.get(skillId);
      if (skill.steps.length === 0) {
        throw new CodedError(
          'unsupported_skill_type',
          `A Skill of type ${skill.type} cannot run on a trace.`,
        );
      }
      checkParams(skill, given);
      const params = resolveInputs(skill, given);
      const isolated = !catalog.isBuiltIn(skill);
      const withTrace: Engine['withTrace'] = (...args) =>
        !isolated && catalog.readsRawEvents(skill) ? withRawEvents(...args) : engine.withTrace(...args);
      const run = async (
        session: Session,
        { sha256: traceSha256, sizeBytes, mapping }: TraceFile,
        replyTo: Runtime['replyTo'],
      ): Promise<SkillResult> => {
        const metadata = { ...(await readMetadata(session)), traceSizeBytes: sizeBytes };
        const allowance = allowanceFor(skillId, !isolated);
        const queries: string[] = [];
        const execution = new Execution(skill, params, {
          catalog,
          ...allowance,
          replyTo,
          provenance: {
            traceSha256,
            mappingSha256: mapping?.sha256,
            engineVersion: engine.version,
            sqlPackageHash,
          },
          query(sql) {
            queries.push(sql);
            return queryWithBriefErrors(session, sql);
          },
        });
        // Other Skills may read parameters that they do not declare. Ours do not, so this is likely a typing error.
        const unused = isolated ? [] : undeclaredIn(skill, params);
        if (unused.length > 0) {
          const message = `${skillId} has no input ${unused.join(', ')}. Its inputs are: ${skill.inputs?.map(({ name }) => name).join(', ')}.`;
          execution.diagnostics.push({ id: 'unused_parameters', severity: 'warning', message });
        }
        await execution.run();
        const result = allowance.compute(() => toResult(execution, metadata, fitterFor(metadata)));
        return { ...result, unrelatedLosses: await unrelatedLosses(session, queries, sqlPackage) };
      };
      return {
        cacheKey: fingerprint([version, catalog.fingerprint(skill), params]),
        run: (trace, { ask, ...options } = {}) =>
          withAnswers(
            (replies) =>
              withTrace(trace, { ...options, isolated }, (session) => run(session, trace, replies())),
            ask,
          ),
      };
    },

    query: (trace, sql, signal, isOurs) =>
      engine.withTrace(trace, { isolated: !isOurs, signal }, (session) => queryWithBriefErrors(session, sql)),
  };
}
