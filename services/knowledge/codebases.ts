import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import type * as api from '../../schemas/generated/knowledge/codebases.js';
import type { Actor } from '../access/index.js';
import type { RegisteredDetails } from '../platform/db/tables.js';
import { CodedError, hasCode } from '../platform/errors.js';
import { deleteCodebase, reindexCodebase, type Deletion } from './codebase-index.js';
import { toAudit, toCodebase, toSummary } from './codebase-views.js';
import { listFiles, previewOf } from './path-gate.js';
import { checkedGlob, CODEBASE_LIMITS, pathRules, relativePath } from './path-rules.js';
import type { Caller, Picker } from './picker.js';
import { auditSource, setConsent, sourceOf, sourcesOf, type Context } from './registrations.js';
import { allowedRoot } from './roots.js';

type Folder = Pick<api.CodebaseRegistration, 'rootPath' | 'directorySelectionId'>;

export interface Codebases {
  list(actor: Actor): Promise<{ featureEnabled: boolean; codebases: api.CodebaseSummary[] }>;
  preview(actor: Actor, folder: Folder, caller: Caller): Promise<api.CodebasePreview>;
  register(
    actor: Actor,
    request: api.CodebaseRegistration,
    caller: Caller,
  ): Promise<{ codebase: api.Codebase; preview: api.CodebasePreview }>;
  get(actor: Actor, id: string): Promise<api.Codebase>;
  audit(actor: Actor, id: string): Promise<api.CodebaseAudit>;
  setConsent(actor: Actor, id: string, isGiven: boolean): Promise<api.Codebase>;
  reindex(actor: Actor, id: string, options: api.ReindexOptions): Promise<api.ReindexResult>;
  remove(actor: Actor, id: string): Promise<Deletion>;
}

const REQUIRED: Record<api.CodebaseKind, ('licenseTag' | 'vendor' | 'pathFilters')[]> = {
  app_source: [],
  aosp: ['licenseTag'],
  kernel_source: ['vendor', 'pathFilters'],
  oem_sdk: ['vendor', 'licenseTag'],
};

function detailsOf(kind: api.CodebaseKind, request: api.CodebaseRegistration): RegisteredDetails {
  if (request.symbolMapPaths?.length)
    throw new CodedError(
      'SYMBOL_ARTIFACT_INGESTION_NOT_CONFIGURED',
      'Symbol maps are not read. Leave symbolMapPaths out, and upload the trace with its R8 mapping instead.',
    );
  const given = (text?: string): string | undefined => text?.trim() || undefined;
  const details = {
    displayName: given(request.displayName) ?? basename(request.rootPath),
    commitHash: given(request.commitHash),
    vendor: given(request.vendor),
    buildId: given(request.buildId),
    licenseTag: given(request.licenseTag),
    pathFilters: request.pathFilters?.map((filter) => relativePath(filter, 'pathFilters')),
    excludeGlobs: request.excludeGlobs?.map(checkedGlob),
  };
  const missing = REQUIRED[kind].filter((field) => !details[field]?.length);
  if (missing.length > 0)
    throw new CodedError('invalid_request', `A codebase of kind ${kind} needs ${missing.join(' and ')}.`);
  return details;
}

export function createCodebases(context: Context, picker: Picker): Codebases {
  const { db, settings } = context;
  const own = (actor: Actor, id: string) => db.scoped(actor, (tx) => sourceOf(tx, actor, 'codebase', id));

  /** Works on the folder's real path, which the allowed roots or a selection in the picker must authorise. */
  async function inFolder<T>(
    actor: Actor,
    { rootPath, directorySelectionId: id }: Folder,
    caller: Caller,
    use: 'show' | 'spend',
    work: (root: string) => Promise<T>,
  ): Promise<T> {
    return id
      ? picker[use](actor, caller, { id, rootPath }, work)
      : work(await allowedRoot(rootPath, settings.codebaseRoots));
  }

  return {
    list: async (actor) => ({
      featureEnabled: settings.isCodeAware,
      codebases: (await db.scoped(actor, (tx) => sourcesOf(tx, actor, 'codebase'))).map(toSummary),
    }),

    preview: (actor, folder, caller) =>
      inFolder(actor, folder, caller, 'show', (root) => listFiles(root, pathRules(CODEBASE_LIMITS))).then(
        previewOf,
        (error: unknown) => {
          if (hasCode(error, 'source_root_blocked')) return error.fields.preview as api.CodebasePreview;
          throw error;
        },
      ),

    register(actor, request, caller) {
      const { kind = 'app_source', sendToProvider = false } = request;
      const details = detailsOf(kind, request);
      return inFolder(actor, request, caller, 'spend', async (root) => {
        const preview = previewOf(await listFiles(root, pathRules(CODEBASE_LIMITS, details)));
        return db.scoped(actor, async (tx) => {
          const source = await tx
            .insertInto('knowledge_sources')
            .values({
              id: `cb_${randomUUID()}`,
              user_id: actor.userId,
              kind,
              details: JSON.stringify(details),
              root_path: request.rootPath,
              real_root: root,
              has_consent: sendToProvider,
              root_authorization: request.directorySelectionId ? 'native_picker' : 'configured_allowlist',
              index_generation: 1,
              facts: '{}',
              last_ingest: '{}',
            })
            .returningAll()
            .executeTakeFirstOrThrow();
          await auditSource(tx, actor, 'registerCodebase', source);
          return { codebase: toCodebase(source), preview };
        });
      });
    },

    get: async (actor, id) => toCodebase(await own(actor, id)),
    audit: async (actor, id) => toAudit(await own(actor, id)),
    setConsent: async (actor, id, isGiven) =>
      toCodebase(await db.scoped(actor, (tx) => setConsent(tx, actor, 'codebase', id, isGiven))),
    reindex: (actor, id, options) => reindexCodebase(context, actor, id, options),
    remove: (actor, id) => deleteCodebase(context, actor, id),
  };
}
