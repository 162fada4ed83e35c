import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { environmentWith } from '../../services/platform/config.js';
import { MIB } from '../../services/platform/settings/kinds.js';

const MAX_OUTPUT_BYTES = 64 * MIB;
const TIMEOUT_MS = 60_000;

/** Git asks nothing, writes nothing of its own accord, and reads paths and prints differences in one way. */
const FIXED_ENVIRONMENT = {
  LC_ALL: 'C',
  GIT_TERMINAL_PROMPT: '0',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_DIFF_OPTS: '',
  GIT_LITERAL_PATHSPECS: '0',
  GIT_GLOB_PATHSPECS: '0',
  GIT_NOGLOB_PATHSPECS: '0',
  GIT_ICASE_PATHSPECS: '0',
};

const FIXED_SETTINGS = ['i18n.logOutputEncoding=UTF-8', 'core.splitIndex=false'];

export class GitError extends Error {
  constructor(
    message: string,
    /** Absent if git did not start, or was stopped. */
    readonly exitCode?: number,
  ) {
    super(message);
  }
}

interface Setup {
  folder: string;
  settings?: string[];
  env?: Record<string, string>;
  signal?: AbortSignal;
}

/** The git program, in one repository. */
export class Git {
  constructor(private readonly setup: Setup) {}

  with(more: Pick<Setup, 'env' | 'signal'>): Git {
    return new Git({ ...this.setup, ...more, env: { ...this.setup.env, ...more.env } });
  }

  bytes(args: string[], input?: string | Buffer): Promise<Buffer> {
    const { folder, settings = [], env, signal } = this.setup;
    const options = {
      cwd: folder,
      env: environmentWith({ ...FIXED_ENVIRONMENT, ...env }),
      encoding: 'buffer',
      maxBuffer: MAX_OUTPUT_BYTES,
      timeout: TIMEOUT_MS,
      signal,
    } as const;
    return new Promise((succeed, reject) => {
      const command = FIXED_SETTINGS.concat(settings)
        .flatMap((setting) => ['-c', setting])
        .concat(args);
      const child = execFile('git', command, options, (error, stdout, stderr) => {
        if (!error) return succeed(stdout);
        const [said] = /(?<=^(?:fatal|error): ).*/m.exec(String(stderr)) ?? [];
        const reason = error.killed ? 'it took too long' : (said ?? error.message.split('\n')[0]);
        reject(
          new GitError(`git ${args[0]}: ${reason}`, typeof error.code === 'number' ? error.code : undefined),
        );
      });
      // Git may exit without reading its input. Its exit code tells that story.
      child.stdin?.on('error', () => {}).end(input);
    });
  }

  async text(args: string[], input?: string | Buffer): Promise<string> {
    return String(await this.bytes(args, input)).replace(/\n$/, '');
  }

  /** Of one of git's own files, which in a linked worktree lie in two folders. */
  async pathOf(name: string): Promise<string> {
    return resolve(this.setup.folder, await this.text(['rev-parse', '--git-path', name]));
  }

  /** For a question to which git says no by exiting with 1. */
  answer(args: string[]): Promise<string | undefined> {
    return this.text(args).catch((error: unknown) => {
      if (error instanceof GitError && error.exitCode === 1) return undefined;
      throw error;
    });
  }
}

/**
 * The repository around the working folder, if git is installed and there is one. In a container a CI's checkout
 * belongs to another user, which git refuses, so that one folder is named as `trusted`.
 */
export async function findRepository(trusted?: string): Promise<Git | undefined> {
  const settings = trusted ? [`safe.directory=${trusted}`] : [];
  try {
    const folder = await new Git({ folder: '.', settings }).text(['rev-parse', '--show-toplevel']);
    return new Git({ folder, settings });
  } catch (error) {
    if (error instanceof GitError && /ENOENT|not a git repository|work tree/.test(error.message))
      return undefined;
    throw error;
  }
}
