import type { PackAsset, SkillPack } from '../../../../schemas/generated/skill-library/packs.js';
import type { Json, WorkspaceRow } from './rows.js';

export interface SkillTables {
  skill_packs: WorkspaceRow & { id: string; enabled: boolean; body: Json<SkillPack> };
  skill_files: WorkspaceRow & {
    pack_id: string;
    path: string;
    kind: PackAsset['kind'];
    sha256: string;
    content: Uint8Array;
  };
}
