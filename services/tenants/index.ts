export { exportTenant } from './export.js';
export { createMembers } from './members.js';
export { PURGED_TOPIC } from './purge.js';
export { createTombstones } from './tombstones.js';
export { startUpkeep } from './upkeep.js';
export { createWorkspaces } from './workspaces.js';
