import { open, viewer } from '../../support/rows.js';

export default function rows() {
  return {
    'GET /assets/*': open,
    'GET /sign-in': open,
    'GET /sign-in/oidc': open,
    'POST /sign-in': open,
    'POST /sign-out': open,
    'GET /': { ...viewer, expected: { weakerRole: 'saw none of it', otherWorkspace: 'saw none of it' } },
    // Every member may know their workspace's name.
    'GET ~/workspaces': { ...viewer, expected: { weakerRole: 'saw our data' } },
    'GET ~/enter': { ...viewer, expected: { weakerRole: 'saw none of it' } },
  };
}
