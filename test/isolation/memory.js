import { admin } from '../support/rows.js';
import { succeed } from '../support/teams.js';
import { SECRET } from '../support/world.js';

export default async function rows({ owner, server, tenantId }) {
  const { db, memory } = server.services;
  const actor = { tenantId, workspaceId: 'default-workspace', userId: 'someone' };
  const newEntry = (word) =>
    db.scoped(actor, (tx) =>
      memory.remember(tx, actor, { tags: [], insight: `${SECRET} ${word}`, confidence: 1 }),
    );
  const promotion = {
    entryId: await newEntry('kept'),
    policy: { fromScope: 'project', toScope: 'project', trigger: 'reviewer_approval', reviewer: SECRET },
  };
  await succeed(owner.post('/api/memory/promote', promotion));

  return {
    listMemory: admin,
    listMemoryPromotions: admin,
    promoteMemory: { ...admin, names: true, json: promotion },
    deleteMemory: {
      ...admin,
      names: true,
      fresh: async () => ({ params: { entryId: await newEntry('doomed') } }),
    },
  };
}
