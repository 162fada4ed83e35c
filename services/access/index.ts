export { createAccess, type Access, type Claims } from './access.js';
export {
  can,
  canGrant,
  onBehalfOf,
  reachOf,
  requireGrantable,
  requirePermission,
  tenantTombstoned,
  workspaceNotFound,
  type Actor,
  type Pass,
} from './actor.js';
export { createApiKeys } from './api-keys.js';
export { createAudit, recordAudit, type Audit } from './audit.js';
export { LOCAL_USER, unauthorized, type Credential } from './credentials.js';
export { ensureWorkspace, hasPurgeBegun } from './directory.js';
export { RECHECK_EVERY_MS, type Lapses } from './lapses.js';
export { bindKeys } from './member-keys.js';
export {
  DEFAULT_SCOPES,
  permissionsOfKey,
  permissionsOfRoles,
  permissionsToRevoke,
  type Permission,
} from './permissions.js';
export { privateRangesOf } from './private-ranges.js';
export { createLookUp, type LookUp } from './privileged.js';
export { createSessions, type Sessions } from './sessions.js';
export { destinationOf, SIGN_IN_SECONDS, type Attempt } from './sign-in.js';
export { isSameSecret, randomSecret, SESSION_SECONDS } from './tokens.js';
export { createVisits, type ReachedWorkspace, type Visitor, type Visits } from './visits.js';
