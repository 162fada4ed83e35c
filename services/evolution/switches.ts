import { access, constants } from 'node:fs/promises';
import type { EvolutionPersistence } from '../../schemas/generated/evolution.js';
import { refuseIf } from '../agent/index.js';
import type { Config } from '../platform/config.js';
import { CodedError } from '../platform/errors.js';
import { packagePath } from '../platform/package-info.js';
import { isInRoots, realPlace } from '../platform/paths.js';

export const NEEDS_PERSISTENCE =
  'SMARTPERFETTO_BACKEND_DATA_DIR must be a writable folder outside the package, which an upgrade replaces.';

export async function persistenceOf({ dataDir }: Config): Promise<EvolutionPersistence> {
  const writable = await access(dataDir, constants.W_OK).then(
    () => true,
    () => false,
  );
  const outsidePackage = !(await isInRoots(await realPlace(dataDir), [packagePath()]));
  const facts = { writable, outsidePackage, checkedAt: Date.now() };
  if (writable && outsidePackage) return { persistence: 'available', ...facts };
  const reason = writable ? 'data_root_inside_package' : 'data_root_not_writable';
  return { persistence: 'unavailable', reason, ...facts };
}

export const requireEnabled = ({ evolution }: Config): void =>
  refuseIf(
    !evolution.enabled,
    'self_evolution_disabled',
    'Self-evolution is off. Set SELF_EVOLUTION_ENABLED=true.',
  );

export async function requirePersistence(config: Config): Promise<void> {
  const { reason } = await persistenceOf(config);
  if (reason)
    throw new CodedError('self_evolution_persistence_unavailable', NEEDS_PERSISTENCE, {
      details: { reason },
    });
}
