import type { Generated } from 'kysely';
import type {
  Codebase,
  RootAuthorization,
  SourceLanguage,
} from '../../../../schemas/generated/knowledge/codebases.js';
import type { RagKind } from '../../../../schemas/generated/knowledge/search.js';
import type { Json, OwnedRow, WorkspaceRow } from './rows.js';

export type RegisteredDetails = Pick<
  Codebase,
  'displayName' | 'commitHash' | 'vendor' | 'buildId' | 'licenseTag' | 'pathFilters' | 'excludeGlobs'
>;

/** What a reading of the folder found. There is no `revision` outside git. */
export interface IndexFacts {
  contentFingerprint?: string;
  revision?: string;
  isDirty?: boolean;
  indexedAt?: number;
  fileCount?: number;
  blockedFileCount?: number;
  redactionHitCount?: number;
}

export type LastIngest = Pick<Codebase, 'lastIngestAt' | 'lastIngestStatus' | 'lastIngestError'>;

export interface KnowledgeTables {
  /** Codebases and wikis. */
  knowledge_sources: OwnedRow & {
    kind: RagKind;
    root_path: string;
    real_root: string;
    root_authorization: RootAuthorization;
    details: Json<RegisteredDetails>;
    is_deleting: Generated<boolean>;
    has_consent: boolean;
    consent_at: Generated<Date>;
    index_generation: number;
    active_generation: string | null;
    chunk_count: Generated<number>;
    facts: Json<IndexFacts>;
    last_ingest: Json<LastIngest>;
    lease: string | null;
    lease_renewed_at: Date | null;
    updated_at: Generated<Date>;
  };
  knowledge_generations: WorkspaceRow & {
    id: string;
    source_id: string;
    /** Its chunks are numbered below this. */
    size: Generated<number>;
  };
  knowledge_chunks: WorkspaceRow & {
    id: string;
    generation: string;
    file_path: string;
    file_name: string;
    language: SourceLanguage;
    package: string | null;
    title: string | null;
    symbol: string | null;
    /** With package, namespaces and classes, joined by dots in every language. */
    qualified: string | null;
    /** Set on the one chunk that declares the symbol. */
    symbol_line: number | null;
    start_line: number;
    end_line: number;
    text: string;
    words: string;
  };
}
