// What holds for a query's traces together: its limits, and mistakes that every trace would repeat.
import type { QueryTrace } from '../../../schemas/generated/queries.js';
import type { RunError } from '../../../schemas/generated/runs.js';
import type { Config } from '../../platform/config.js';
import { CodedError } from '../../platform/errors.js';
import { leadOf, tagKeysOf } from './layout.js';
import type { Outcome, Question } from './part.js';

export const MAX_QUERY_TRACES = 1000;
/** Each is a column. */
const MAX_TAG_KEYS = 200;
/** Rows that go into a summary are never sent, so there may be more of them. */
const FOR_A_SUMMARY = 5;

/** All traces have the same tables, so these errors are the SQL's own. */
const MISTAKE =
  /syntax error|no such (table|column|function)|unknown module|ambiguous column|cannot join using|wrong number of arguments|misuse of/;

export const isMistake = ({ code, message }: RunError): boolean =>
  code === 'sql_error' && MISTAKE.test(message);

export const tooManyTraces = (count: number): CodedError =>
  new CodedError(
    'invalid_request',
    `This query has ${count} traces, and may have ${MAX_QUERY_TRACES}. Split it.`,
  );

export function checkTraces(traces: QueryTrace[]): void {
  if (traces.length > MAX_QUERY_TRACES) throw tooManyTraces(traces.length);
  if (tagKeysOf(traces).length <= MAX_TAG_KEYS) return;
  throw new CodedError(
    'invalid_request',
    `The traces of a query may have ${MAX_TAG_KEYS} different tag keys between them. Choose fewer traces.`,
  );
}

export class Tally {
  finished = 0;
  answered = 0;
  /** Once it is set, no further trace needs to be loaded to learn how it would fail. */
  mistake?: RunError;
  #rows = 0;
  #bytes = 0;
  readonly #keys: string[];
  readonly #hasSummary: boolean;

  constructor(
    { summarySql, traces }: Question & { traces: QueryTrace[] },
    readonly limits: Pick<Config['engine'], 'maxResultRows' | 'maxResultBytes'>,
  ) {
    this.#keys = tagKeysOf(traces);
    this.#hasSummary = summarySql !== undefined;
  }

  get status(): 'completed' | 'partial' | 'failed' {
    return this.answered === this.finished ? 'completed' : this.answered > 0 ? 'partial' : 'failed';
  }

  /** Throws once the rows are too many. Leaving some traces out would give a wrong answer. */
  add(trace: QueryTrace, { rowCount, bytes, error }: Outcome): void {
    this.finished++;
    if (!error) this.answered++;
    this.mistake =
      this.answered > 0 ? undefined : (this.mistake ?? (error && isMistake(error) ? error : undefined));
    const leadBytes = this.#hasSummary ? 0 : Buffer.byteLength(JSON.stringify(leadOf(trace, this.#keys)));
    this.#require((this.#rows += rowCount), this.limits.maxResultRows, 'rows');
    this.#require((this.#bytes += bytes + rowCount * leadBytes), this.limits.maxResultBytes, 'bytes');
  }

  #require(amount: number, limitOfOne: number, unit: string): void {
    const limit = limitOfOne * (this.#hasSummary ? FOR_A_SUMMARY : 1);
    if (amount <= limit) return;
    throw new CodedError(
      'result_too_large',
      `Together the traces give more than ${limit} ${unit}. Aggregate in the SQL, choose fewer traces, or raise SMARTPERFETTO_QUERY_MAX_${unit.toUpperCase()}.`,
    );
  }
}
