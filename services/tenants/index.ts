export { exportTenant } from './export.js';
export { createMembers, type Members } from './members.js';
export { PURGED_TOPIC } from './purge.js';
export { createTombstones, type Tombstones } from './tombstones.js';
export { startUpkeep } from './upkeep.js';
export { createWorkspaces, type Workspaces } from './workspaces.js';
