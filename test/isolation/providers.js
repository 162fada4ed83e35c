import { operations } from '../support/contract.js';
import { MODEL_KEY, startMockModel } from '../support/model.js';
import { succeed } from '../support/teams.js';
import { SECRET } from '../support/world.js';

export const settings = { SMARTPERFETTO_PROVIDER_PRIVATE_ADDRESSES: '127.0.0.1' };

const SHARED = '/api/workspaces/default-workspace/providers';
const OWN = '/api/v1/providers';

export default async function rows({ t, owner, secrets }) {
  const model = await startMockModel(t);
  model.script(() => 'No tool for me.');
  secrets.push(MODEL_KEY);
  const profile = { ...model.profile(), name: SECRET };
  const create = async (base) => (await succeed(owner.post(base, profile))).provider.id;

  const admin = { role: 'workspace_admin' };
  /** A legacy operation shares its twin's row but has other profiles. The walk takes both in the contract's order. */
  function onOne(id, json, fields) {
    const bases = operations
      .filter(({ operationId }) => operationId.replace(/Legacy$/, '') === id)
      .map(({ deprecated }) => (deprecated ? OWN : SHARED));
    const fresh = async () => ({ params: { id: await create(bases.shift() ?? SHARED) } });
    return { [id]: { ...admin, names: true, isOwnersOnly: true, json, fresh, ...fields } };
  }
  const undo = () => Promise.all([SHARED, OWN].map((base) => succeed(owner.post(`${base}/deactivate`))));
  return {
    listProviders: admin,
    listProviderTemplates: admin,
    getEffectiveProvider: admin,
    createProvider: { ...admin, json: model.profile() },
    deactivateProvider: admin,
    ...onOne('getProvider'),
    ...onOne('updateProvider', { tuning: { maxTurns: 5 } }),
    ...onOne('deleteProvider'),
    ...onOne('activateProvider', undefined, { undo }),
    ...onOne('pinProviderRuntime', { agentRuntime: 'claude-agent-sdk' }),
    ...onOne('rotateProviderSecret', {}),
    ...onOne('testProvider'),
  };
}
