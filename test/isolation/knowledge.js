import { join } from 'node:path';
import { article, indexed, indexedWiki, scratchFolder, search, writeTree } from '../support/source-trees.js';
import { SECRET } from '../support/world.js';

const root = scratchFolder();
export const settings = { SMARTPERFETTO_CODEBASE_ROOTS: root, SMARTPERFETTO_KNOWLEDGE_ROOTS: root };

export default async function rows({ owner }) {
  const code = writeTree(join(root, 'code'), { 'launch.py': `def launch():\n    return "${SECRET}"\n` });
  const wiki = writeTree(join(root, 'wiki'), {
    'src/launch.md': article({ title: SECRET, status: 'verified' }, 'A launch.'),
  });
  // Anybody may look at an allowed folder, so this one holds nothing of the owner's.
  const open = writeTree(join(root, 'open'), { 'src/open.md': article({ title: 'Open' }, 'Open.') });

  async function newCodebase() {
    const { id } = await indexed(owner, code, { displayName: SECRET });
    return { id, chunkId: (await search(owner, id, 'launch'))[0].chunkId };
  }
  const { id, chunkId } = await newCodebase();
  const wikiId = (await indexedWiki(owner, wiki)).id;

  const [reads, manages] = [{ role: 'analyst' }, { role: 'workspace_admin' }];
  const own = { names: true, isOwnersOnly: true };
  const [onCodebase, onWiki] = [
    { ...own, params: { id } },
    { ...own, params: { id: wikiId } },
  ];
  const consent = { json: { sendToProvider: false } };
  return {
    getRagStats: reads,
    getRagChunk: { ...reads, ...own, params: { chunkId } },
    deleteRagChunk: {
      role: 'org_admin',
      ...own,
      fresh: async () => ({ params: { chunkId: (await newCodebase()).chunkId } }),
    },
    searchRag: { ...reads, ...own, json: { query: 'launch', codebaseIds: [id] } },

    listCodebases: reads,
    getDirectoryPicker: reads,
    // A team has no folder dialog.
    pickDirectory: { ...manages, succeedsAs: 409, expected: { otherWorkspaceAtHome: 409, otherTenant: 409 } },
    previewCodebase: { ...manages, json: { rootPath: open } },
    registerCodebase: { ...manages, json: { rootPath: open } },
    getCodebase: { ...reads, ...onCodebase },
    auditCodebase: { ...reads, ...onCodebase },
    resolveCodebaseSymbol: { ...reads, ...onCodebase, query: { symbol: 'launch' } },
    getCodebaseExcerpt: { ...reads, ...onCodebase, query: { chunkId } },
    setCodebaseConsent: { ...manages, ...onCodebase, ...consent },
    // All but its owner, a fellow member too, are told that it is deleted already. The reindex shows that it is not.
    deleteCodebase: {
      ...manages,
      params: { id },
      order: 1,
    },
    reindexCodebase: { ...manages, ...onCodebase, order: 2 },

    previewWiki: { ...reads, json: { rootPath: open } },
    listWikis: reads,
    registerWiki: { ...manages, json: { rootPath: open, rightsAcknowledged: true, sendToProvider: false } },
    auditWiki: { ...reads, ...onWiki },
    setWikiConsent: { ...manages, ...onWiki, ...consent },
    clearWikiIndex: { ...manages, ...onWiki },
    reindexWiki: { ...manages, ...onWiki, order: 1 },
  };
}
