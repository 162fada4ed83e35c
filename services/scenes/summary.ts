import type { SceneReport } from '../../schemas/generated/scenes/scenes.js';
import { brief } from '../analysis/skills/briefing.js';
import { hasCode } from '../platform/errors.js';
import { MODEL_ERRORS } from '../platform/models/failures.js';
import type { Providers } from '../providers/index.js';
import type { RunContext } from '../runs/index.js';

const TASK =
  'Say what the user did in this trace, what went wrong, and what to look at first. Keep any note of what was not analysed.';

export type Wording = Pick<SceneReport, 'summary' | 'generatedBy'>;

export const plainWording = (summary: string): Wording => ({
  summary,
  generatedBy: { runtime: 'built-in', pipelineVersion: 'v2' },
});

/** The Skills' summary in a model's words, if there is a model, it answers, and the summary bears out its numbers. */
export async function reword(
  providers: Providers,
  { actor, signal }: RunContext,
  plain: string,
): Promise<Wording> {
  const briefing = brief(TASK, [['summary', plain.split('\n\n').map((text) => ({ text }))]]);
  const answer = await providers.complete(actor, briefing.question, signal).catch((error: unknown) => {
    if (!hasCode(error, ...MODEL_ERRORS)) throw error;
  });
  const checked = answer && briefing.check(answer.text);
  if (!checked?.text.trim() || checked.warning) return plainWording(plain);
  return {
    summary: checked.text,
    generatedBy: { runtime: 'model', model: answer?.model, pipelineVersion: 'v2' },
  };
}
