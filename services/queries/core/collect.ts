// The course of a query, the same on a server and on local files: ask each trace, keep the tally, and sum up.
import pMap from 'p-map';
import type { QueryTrace } from '../../../schemas/generated/queries.js';
import type { Engine } from '../../analysis/engine/engine.js';
import type { Config } from '../../platform/config.js';
import { CodedError } from '../../platform/errors.js';
import { layoutOf } from './layout.js';
import { failedPart, toPart, type Outcome, type Part, type Question } from './part.js';
import { summarise, type Answer, type SummaryRequest } from './summary.js';
import { isMistake, Tally } from './tally.js';

/** With fewer traces, trying the summary early would cost more than waiting for it. */
const TRACES_WORTH_A_TRIAL = 10;

/** Where a query's traces are, and where their answers are kept. Each trace is known by its ordinal. */
export interface Collector {
  engine: Engine;
  limits: Config['engine'];
  tenantId: string;
  signal: AbortSignal;
  /** How many traces wait for their turn at once. By default all. */
  concurrency?: number;
  /** What an earlier attempt has kept. */
  earlier?: Map<number, Outcome>;
  /** Runs `work` when the trace's turn has come. It gets the outcome, if somebody else has asked the trace. */
  inTurn(ordinal: number, work: (known?: Outcome) => Promise<void>): Promise<void>;
  ask(ordinal: number): Promise<Part>;
  keep(ordinal: number, part: Part, finished: number): Promise<void> | void;
  answers(): AsyncIterable<Answer> | Iterable<Answer>;
}

export interface Collected {
  status: Tally['status'];
  summary?: Part;
}

/** Throws what ends the whole query: too many rows, or a summary that fails. */
export async function collect(
  input: Question & { traces: QueryTrace[] },
  collector: Collector,
): Promise<Collected> {
  const { traces, summarySql } = input;
  const { engine, limits, tenantId, signal, concurrency } = collector;
  const outcomes = new Map(collector.earlier);
  const tally = new Tally(input, limits);
  for (const [ordinal, outcome] of outcomes) tally.add(traces[ordinal] as QueryTrace, outcome);

  const summaryOf = (answers: SummaryRequest['answers']) =>
    summarySql === undefined
      ? undefined
      : summarise(engine, {
          tenantId,
          summarySql,
          layout: layoutOf(traces, [...outcomes.values()]),
          answers,
          signal,
        });

  function asFailure(error: unknown): Part {
    signal.throwIfAborted();
    if (!(error instanceof CodedError) || error.code === 'shutting_down') throw error;
    return failedPart(error);
  }

  async function finish(trace: QueryTrace, ordinal: number, known?: Outcome): Promise<void> {
    signal.throwIfAborted();
    const settled = known ? { outcome: known } : tally.mistake && failedPart(tally.mistake);
    const part = settled ?? (await collector.ask(ordinal).catch(asFailure));
    outcomes.set(ordinal, part.outcome);
    tally.add(trace, part.outcome);
    const isFirstAnswer = !part.outcome.error && tally.answered === 1;
    await collector.keep(ordinal, part, tally.finished);
    if (!isFirstAnswer || traces.length < TRACES_WORTH_A_TRIAL) return;
    // Now that the columns are known, a typing error in the summary need not wait for all the traces.
    await summaryOf(() => [])?.catch((error: unknown) => {
      if (!(error instanceof CodedError) || isMistake(error)) throw error;
    });
  }

  const left = [...traces.entries()].filter(([ordinal]) => !outcomes.has(ordinal));
  await pMap(
    left,
    ([ordinal, trace]) => collector.inTurn(ordinal, (known) => finish(trace, ordinal, known)),
    { signal, concurrency },
  );
  const table = tally.answered > 0 ? await summaryOf(() => collector.answers()) : undefined;
  return { status: tally.status, summary: table && toPart(table, { reserved: [] }) };
}
