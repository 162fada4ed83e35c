import type { AiSummary } from '../../schemas/generated/trace-tools/sql.js';
import { can, type Actor } from '../access/index.js';
import { brief } from '../analysis/skills/briefing.js';
import { aiPolicyOf } from '../platform/ai-policy.js';
import type { Config } from '../platform/config.js';
import { hasCode } from '../platform/errors.js';
import { MODEL_ERRORS } from '../platform/models/failures.js';
import type { Providers } from '../providers/index.js';

type Row = Record<string, unknown>;

export interface SummaryRequest {
  /** The analysis as the caller gets it. */
  figures: { warnings: string[] };
  /** The same in words, made without a model. */
  plainSummary: string;
  question?: string;
}

/** Writes every `aiSummary` of the trace tools. */
export type Summarise = (actor: Actor, request: SummaryRequest, signal?: AbortSignal) => Promise<AiSummary>;

const TASK = 'Say where the time goes and what to look at first.';

const isNested = (value: unknown): value is Row => typeof value === 'object' && value !== null;

/** A column's unit is read from a name such as `total_ms`. */
const snakeCased = (name: string): string =>
  name.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

const scalarsOf = (row: Row): Row =>
  Object.fromEntries(
    Object.entries(row).flatMap(([name, value]) => (isNested(value) ? [] : [[snakeCased(name), value]])),
  );

/** The totals, and each list or group of figures as a table. Deeper levels, such as the call tree, stay out. */
function tablesOf({ figures, plainSummary }: SummaryRequest): [string, Row[]][] {
  const parts = Object.entries<unknown>(figures).map(([name, value]): [string, Row[]] => [
    snakeCased(name),
    [value].flat().filter(isNested).map(scalarsOf),
  ]);
  const totals = { ...scalarsOf(figures), summary: plainSummary, warnings: figures.warnings.join(' ') };
  return [['totals', [totals]], ...parts.filter(([, rows]) => rows.length > 0)];
}

/** A summary is an extra, so whatever keeps a model from writing it leaves the one made from the figures. */
export function createSummariser({ config, providers }: { config: Config; providers: Providers }): Summarise {
  return async (actor, request, signal) => {
    const { figures, plainSummary, question } = request;
    const plain = (cause?: string): AiSummary => ({
      generated: false,
      summary: plainSummary,
      warnings: [
        ...figures.warnings,
        ...(cause ? [cause] : []),
        ...(question ? ['No model ran, so the summary does not answer the question.'] : []),
      ],
    });
    const { disabledReason } = aiPolicyOf(config.ai);
    if (disabledReason || !can(actor, 'agent:run')) return plain(disabledReason);

    const briefing = brief(question ? `Answer this question: ${question}` : TASK, tablesOf(request));
    try {
      const answer = await providers.complete(actor, briefing.question, signal);
      if (!answer) return plain();
      const { text, warning } = briefing.check(answer.text);
      const warnings = [...figures.warnings, ...(warning ? [warning] : [])];
      return { generated: true, model: answer.model, summary: text, warnings };
    } catch (error) {
      if (!hasCode(error, ...MODEL_ERRORS)) throw error;
      return plain(error.message);
    }
  };
}
