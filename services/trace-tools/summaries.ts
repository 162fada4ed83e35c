import type { AiSummary } from '../../schemas/generated/sql.js';
import type { Actor } from '../access/index.js';

export interface SummaryRequest {
  /** The analysis as the caller gets it. */
  figures: { warnings: string[] };
  /** The same in words, made without a model. */
  plainSummary: string;
  question?: string;
}

/** Writes every `aiSummary` of the trace tools. One that asks a model takes the place of `summariseFromFigures`. */
export type Summarise = (actor: Actor, request: SummaryRequest, signal?: AbortSignal) => Promise<AiSummary>;

export const summariseFromFigures: Summarise = (_actor, { figures, plainSummary, question }) =>
  Promise.resolve({
    generated: false,
    summary: plainSummary,
    warnings: [
      ...figures.warnings,
      ...(question ? ['No model ran, so the summary does not answer the question.'] : []),
    ],
  });
