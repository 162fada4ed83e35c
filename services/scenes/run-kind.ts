import { draftsOf } from '../analysis/records/work-log.js';
import type { RunKind } from '../runs/index.js';
import { STORY_RECORDERS, type StoryEvent } from './core/events.js';
import type { StoryRequest, Storyteller } from './story.js';

declare module '../platform/db/stored.js' {
  interface RunKinds {
    scene: { input: Omit<StoryRequest, 'purpose' | 'selection'>; events: StoryEvent };
  }
}

export const sceneKind = (storyteller: Storyteller): RunKind<'scene'> => ({
  async job(context, input) {
    const { report, closing } = await storyteller.tell(context, { ...input, purpose: 'reconstruct' });
    const status = report.partialReport ? 'partial' : 'completed';
    await context.finish(status, () => Promise.resolve(closing));
    return status;
  },
  replay: {
    readers: 'creator',
    sessionOf: ({ id }) => ({ harness: 'agent', session_id: id }),
    open: () => (event) => draftsOf(STORY_RECORDERS, event),
  },
});
