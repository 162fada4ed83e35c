import type { RunHandler } from '../runs/index.js';
import type { ReconstructionInput } from './reconstructions.js';
import type { Storyteller } from './story.js';

export const reconstructionJob =
  (storyteller: Storyteller): RunHandler =>
  async (context) => {
    const input = context.run.input as ReconstructionInput;
    const { report, closing } = await storyteller.tell(context, { ...input, purpose: 'reconstruct' });
    const status = report.partialReport ? 'partial' : 'completed';
    await context.finish(status, () => Promise.resolve(closing));
    return status;
  };
