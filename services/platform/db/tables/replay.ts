import type { ReplayPreview } from '../../../../schemas/generated/replay/replay.js';
import type { Json, OwnedRow, Sized, WorkspaceRow } from './rows.js';

export interface ReplayTables {
  /** The lines of imported logs, each with the records that it gave. */
  replay_lines: WorkspaceRow &
    Sized & {
      run_id: string;
      id: number;
      session_key: string;
      digest: string;
      data: Json<object>;
    };
  replay_previews: OwnedRow & {
    slot: string;
    /** Until when each preparer or reader needs the row, unless it says so again. */
    holds: Json<Record<string, string>>;
    /** Null while it is being prepared. */
    expires_at: Date | null;
    sha256: string | null;
    body: Json<ReplayPreview> | null;
    /** Where each file's deflated bytes lie in the ZIP. */
    entries: Json<{ path: string; sha256: string; bytes: number; start: number; end: number }[]> | null;
  };
}
