// What a story logs, in a reconstruction or in the agent's run, and the records of that.
import { eventDraft, type RecordDraft } from '../../analysis/records/drafts.js';
import {
  completionDrafts,
  conclusionDrafts,
  WORK_RECORDERS,
  type Completion,
  type Recorders,
  type WorkEvent,
} from '../../analysis/records/work-log.js';

export type JobStage = 'queued' | 'started' | 'retrying' | 'completed' | 'failed';
type Stage = JobStage | 'detected' | 'smart_eta_refined' | 'report_ready' | 'selection_ready' | 'cancelled';

/** Only clients read the data of those that have no type of their own. */
export type StoryEvent =
  | WorkEvent
  | [`scene_story_${Stage}` | 'track_data', object]
  | ['scene_reconstruction_completed', Completion & { narrative: string }];

/** Made from evidence that it does not name. */
const derived = (data: object, type: string): RecordDraft[] => [
  { ...eventDraft(type, data), rests_on: ['tools'] },
];

export const STORY_RECORDERS: Recorders<StoryEvent> = {
  ...WORK_RECORDERS,
  scene_reconstruction_completed: (data, type) => [
    ...conclusionDrafts(data.narrative, [], ['tools']),
    ...completionDrafts(data, type),
  ],
  scene_story_detected: derived,
  scene_story_report_ready: derived,
  scene_story_selection_ready: derived,
  track_data: derived,
};
