const WINDS_DOWN = /\/(cancel|revoke|drain|tombstone|purge)$/;

/** A tenant that is being deleted can still read, delete, and stop things. */
export const needsLiveTenant = (method: string, path: string): boolean =>
  !['GET', 'HEAD', 'DELETE'].includes(method) && !WINDS_DOWN.test(path);
