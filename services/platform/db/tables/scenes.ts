import type { SceneReport } from '../../../../schemas/generated/scenes/scenes.js';
import type { Json, OwnedRow } from './rows.js';

export interface ScenesTables {
  scene_reports: OwnedRow & {
    run_id: string;
    cache_key: string | null;
    expires_at: Date | null;
    body: Json<SceneReport>;
  };
}
