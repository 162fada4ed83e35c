import { CodedError, hasCode } from '../../platform/errors.js';
import type { Ask, Completion, ModelPrompt } from '../../platform/models/calls.js';
import { MODEL_ERRORS } from '../../platform/models/failures.js';
import { asCell, asData, brief, plainName, type Briefing } from './briefing.js';
import type { Step } from './definition.js';
import { isRow, rowsOf, type Row } from './rows.js';
import type { Scope } from './scope.js';
import { PLACEHOLDER, renderValue } from './template.js';

const MAX_MODEL_CALLS = 10;

const DEFAULT_TASKS: Partial<Record<Step['type'], string>> = {
  ai_summary: 'Summarise what these tables show.',
  diagnostic: 'No rule found a problem in these tables. Say whether you see one, and what it is.',
};

/** What a step gets for its question. */
export type Reply = Completion | { skipped: string };

/** Ends a pass over a Skill at a question that has no answer yet. */
class Unanswered extends Error {
  constructor(readonly question: ModelPrompt) {
    super('A step waits for a model.');
  }
}

/** A step's prompt, in which whatever a placeholder brings is marked as data. */
export function briefingFor(step: Step, scope: Scope): Briefing {
  const tables = new Map((step.inputs ?? []).map((name) => [name, rowsOf(scope.forConditions(name))]));
  const values: Row = {};
  const prompt =
    (step.type === 'diagnostic' ? step.fallback?.prompt : step.prompt) ?? DEFAULT_TASKS[step.type] ?? '';
  const task = prompt.replaceAll(PLACEHOLDER, (placeholder, name: string) => {
    const value = renderValue(placeholder, scope.forPlaceholders);
    if (rowsOf(value).length === 0 && !(isRow(value) && 'data' in value))
      return asData((values[name] = asCell(value)));
    tables.set(name, rowsOf(value));
    return `the table ev_${plainName(name)}`;
  });
  if (Object.keys(values).length > 0) tables.set('values in the task', [values]);
  return brief(task, [...tables], step.type === 'ai_decision' ? 'decision' : 'prose');
}

/**
 * Runs a Skill without holding the engine while a model thinks. A pass ends at the first question with no answer and
 * gives its session back. The next pass starts afresh with that answer, so what earlier steps created is there again.
 */
export async function withAnswers<Result>(
  pass: (replies: () => (question: ModelPrompt) => Reply) => Promise<Result>,
  ask?: Ask,
): Promise<Result> {
  const answers: (Completion | CodedError)[] = [];
  let skipped = ask ? undefined : 'needs a model';

  // The engine may run a pass twice, and each time the answers are given from the first.
  function replies(): (question: ModelPrompt) => Reply {
    let next = 0;
    return (question) => {
      const answer = answers[next++];
      if (answer instanceof CodedError) throw answer;
      if (answer) return answer;
      if (skipped) return { skipped };
      throw new Unanswered(question);
    };
  }

  for (;;) {
    try {
      return await pass(replies);
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      const answer = await ask?.(error.question).catch((failure: unknown) => {
        if (hasCode(failure, ...MODEL_ERRORS)) return failure;
        throw failure;
      });
      if (!answer) skipped = 'needs a model';
      else if (answers.push(answer) === MAX_MODEL_CALLS)
        skipped = `is past a run's ${MAX_MODEL_CALLS} model calls`;
    }
  }
}
