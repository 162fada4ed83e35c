import type { ErrorCode } from '../platform/error-codes.js';
import { CodedError } from '../platform/errors.js';
import type { Catalog } from './skills/catalog.js';
import type { Analysed } from './skills/present.js';
import type { Row } from './skills/rows.js';

const STOPS_EVERYTHING: ErrorCode[] = ['cancelled', 'shutting_down', 'run_deadline_exceeded'];

/** Runs Skills on traces by id, wherever they are kept. */
export interface Analyser {
  concurrency: number;
  catalog(): Promise<Catalog>;
  analyse(traceId: string, skillId: string, params: Row): Promise<Analysed>;
}

/** The result, or in words what is wrong with this one trace. */
export async function tryAnalyse(
  analyser: Analyser,
  traceId: string,
  skillId: string,
  params: Row,
): Promise<Analysed | string> {
  try {
    const analysed = await analyser.analyse(traceId, skillId, params);
    return analysed.success
      ? analysed
      : (analysed.diagnostics.find(({ id }) => id.startsWith('step_failed'))?.message ?? '');
  } catch (error) {
    if (!(error instanceof CodedError) || STOPS_EVERYTHING.includes(error.code)) throw error;
    return error.message;
  }
}
