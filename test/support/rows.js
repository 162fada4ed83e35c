// The commonest rows of test/isolation.
export const open = { isPublic: true };
export const viewer = { role: 'viewer' };
export const admin = { role: 'workspace_admin' };
export const reading = (params) => ({ ...viewer, names: true, params });
export const changing = (params, json) => ({ role: 'analyst', names: true, params, json });
