import { LRUCache } from 'lru-cache';
import type { DataEnvelope } from '../../../../schemas/generated/skills.js';
import { comparisonEnvelope, statementsEnvelope } from '../../../agent/core/index.js';
import type { Analysis, Plan } from '../../../analysis/analysis.js';
import type { TraceFile } from '../../../analysis/engine/session.js';
import { isComparison } from '../../../analysis/records/drafts.js';
import { traceKey } from '../../../analysis/skills/envelope.js';
import type { Analysed } from '../../../analysis/skills/present.js';
import type { Row } from '../../../analysis/skills/rows.js';
import { distinct } from '../../../platform/collections.js';
import { parsedOrText } from '../../../platform/nesting.js';
import type { KeptRecord } from '../format.js';
import { rowOf, textOf } from '../logs/entries.js';

type GivenTrace = TraceFile & { analyse(plan: Plan): Promise<Analysed> };
export type TraceLookUp = (sha256: string, mappingSha256?: string) => Promise<GivenTrace | undefined>;

/** Its message is the trace's key. */
export class MissingTrace extends Error {}

/** Traces are named by their `traceKey`. */
export interface Rerunner {
  traceWith(this: void, key: string): Promise<GivenTrace>;
  run(this: void, call: Row, key: string): Promise<Analysed>;
  /** What each recorded call that may have made this table gives in its place. */
  tablesFor(this: void, record: KeptRecord, envelope: DataEnvelope): AsyncGenerator<DataEnvelope>;
}

/** Runs the Skills that an archive's records say were called. */
export function skillRerunner(analysis: Analysis, records: KeptRecord[], lookUp: TraceLookUp): Rerunner {
  const ofKind = (wanted: KeptRecord['kind']) => records.filter(({ kind }) => kind === wanted);
  const calls = new Map(
    ofKind('tool_call').map(({ invocation, body }) => [invocation, rowOf(parsedOrText(body))]),
  );
  const results = new LRUCache<string, Analysed>({ max: 16 });

  async function traceWith(key: string): Promise<GivenTrace> {
    const [sha256 = '', mappingSha256] = key.split('+');
    const trace = await lookUp(sha256, mappingSha256);
    if (!trace) throw new MissingTrace(key);
    return trace;
  }

  async function run(call: Row, key: string): Promise<Analysed> {
    const trace = await traceWith(key);
    const plan = analysis.plan(textOf(call.skillId) ?? '', rowOf(call.params));
    const analysed = results.get(plan.cacheKey + key) ?? (await trace.analyse(plan));
    results.set(plan.cacheKey + key, analysed);
    return analysed;
  }

  /** A comparison names only the first of its two traces. */
  function referenceTraces(): string[] {
    const origins = ofKind('evidence').map(({ body }) => rowOf(rowOf(parsedOrText(body)).meta));
    return distinct(
      origins.flatMap(
        ({ traceSide, traceSha256, mappingSha256 }) =>
          (traceSide === 'reference' &&
            traceKey({ traceSha256: textOf(traceSha256) ?? '', mappingSha256: textOf(mappingSha256) })) ||
          [],
      ),
    );
  }

  async function* tablesFor(
    { invocation }: KeptRecord,
    envelope: DataEnvelope,
  ): AsyncGenerator<DataEnvelope> {
    const { skillId, source } = envelope.meta;
    const ownKey = traceKey(envelope.meta);
    // The agent also takes up the results of a scene's Skills, outside any call of its own.
    const own = calls.get(invocation);
    for (const call of own ? [own] : [...calls.values()].filter((other) => other.skillId === skillId)) {
      const analysed = await run(call, ownKey);
      yield* [...analysed.envelopes, statementsEnvelope(analysed)].filter(
        ({ meta }) => meta.source === source,
      );
      if (!isComparison(envelope)) continue;
      for (const key of [...referenceTraces(), ownKey])
        yield comparisonEnvelope(analysed, await run(call, key));
    }
  }

  return { traceWith, run, tablesFor };
}
