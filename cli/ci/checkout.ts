import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ciVariables } from '../../services/platform/config.js';
import { findRepository, GitError } from '../git/git.js';
import { plain } from '../terminal.js';
import { identify, type Flags, type Identity } from './identity.js';
import type { Job } from './job.js';
import { findJob } from './systems.js';

export interface Checkout {
  identity: Identity;
  job?: Job;
}

/** Finds out what is being built here. Trouble with git is told, and never stops a gate by itself. */
export async function withCheckout<T>(
  flags: Flags,
  baseline: string | undefined,
  work: (checkout: Checkout) => Promise<T>,
): Promise<T> {
  const job = findJob(ciVariables());
  const scratch = await mkdtemp(join(tmpdir(), 'tracehound-git-'));
  try {
    const identity = await findRepository(job?.workspace)
      .then((git) => identify(flags, { git, job, baseline, scratch }))
      .catch((error: unknown) => {
        if (!(error instanceof GitError)) throw error;
        console.error(`Going on without the repository. ${plain(error.message)}`);
        return identify(flags, { job, baseline, scratch });
      });
    const { refiledBecause, branch = '' } = identity;
    if (refiledBecause)
      console.error(
        plain(`${refiledBecause}, so the build is filed under ${branch} and not ${flags.branch}.`),
      );
    return await work({ identity, job });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
