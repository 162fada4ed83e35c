import { admin, open } from '../support/rows.js';
import { KEYS, succeed } from '../support/teams.js';
import { SECRET } from '../support/world.js';

export default function rows({ owner }) {
  const newKey = async () => ({
    params: { id: (await succeed(owner.post(KEYS, { name: SECRET }))).apiKey.id },
  });

  return {
    startSignIn: open,
    finishSignIn: open,
    getSession: open,
    signOut: open,

    listApiKeys: admin,
    createApiKey: { ...admin, json: {} },
    revokeApiKey: { ...admin, names: true, fresh: newKey },
    deleteApiKey: { ...admin, names: true, fresh: newKey },
  };
}
