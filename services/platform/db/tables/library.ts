import type { ColumnType } from 'kysely';
import type { CaseEdge, LibraryCase } from '../../../../schemas/generated/cases.js';
import type {
  MemoryEntry,
  MemoryPromotion,
  MemoryScope,
  MemoryStatus,
} from '../../../../schemas/generated/memory.js';
import type { WindowState } from '../../../../schemas/generated/windows.js';
import type { Json, OwnedRow, Sized, WorkspaceRow } from './rows.js';

/** What a snapshot is matched against. */
export interface CaseProfile extends Pick<LibraryCase, 'caseId' | 'key'> {
  tags: string[];
  findingIds: string[];
}

export interface LibraryTables {
  memory_entries: OwnedRow & {
    scope: MemoryScope;
    status: MemoryStatus;
    project_hash: string;
    insight_hash: string;
    insight_terms: string[];
    tag_terms: string[];
    body: Json<Pick<MemoryEntry, 'projectKey' | 'tags' | 'insight' | 'confidence' | 'evidence'>>;
    promotion: ColumnType<MemoryPromotion | null, never, string>;
  };
  cases: WorkspaceRow &
    Sized & {
      id: string;
      status: string;
      level: string | null;
      tags: string[];
      /** Null unless the case may be given as a hint. */
      profile: ColumnType<CaseProfile | null, string | null, string | null>;
      body: Json<LibraryCase>;
    };
  case_edges: WorkspaceRow & Sized & { id: string; from_id: string; to_id: string; body: Json<CaseEdge> };
  windows: WorkspaceRow & {
    id: string;
    user_id: string;
    state: Json<Partial<WindowState>>;
    updated_at: Date;
    expires_at: Date;
  };
}
