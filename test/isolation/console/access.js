import { open, viewer } from '../../support/rows.js';

export default function rows() {
  let workspaces = 0;
  const toOwn = { ...viewer, expected: { weakerRole: 'saw none of it', otherWorkspace: 'saw none of it' } };
  return {
    'GET /assets/*': open,
    'GET /sign-in': open,
    'GET /sign-in/oidc': open,
    'POST /sign-in': open,
    'POST /sign-out': open,
    'GET /': toOwn,
    'GET /workspaces': toOwn,
    // Every member may know their workspace's name.
    'GET ~/workspaces': { ...viewer, query: { page: '1' }, expected: { weakerRole: 'saw our data' } },
    'POST ~/workspaces': {
      role: 'org_admin',
      fresh: () => ({ form: { id: `by-form-${workspaces++}`, name: 'New' } }),
    },
    'GET ~/enter': { ...viewer, expected: { weakerRole: 'saw none of it' } },
  };
}
