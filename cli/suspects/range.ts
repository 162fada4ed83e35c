// What changed between two commits, and who changed it. Every option that a user's configuration could set is given.
import { devNull } from 'node:os';
import { posix } from 'node:path';
import { groupBy } from '../../services/platform/collections.js';
import { MIB } from '../../services/platform/settings/kinds.js';
import { forkPoint, isShallow, resolveCommit } from '../git/commits.js';
import type { Git } from '../git/git.js';
import { CODE_EXTENSIONS, isCode, roleOf, Source, stemOf } from './source.js';

const MAX_FILES = 4000;
const MAX_FILE_BYTES = MIB;
const MAX_BYTES = 32 * MIB;
const BINARY =
  /\.(png|jpe?g|webp|gif|ttf|otf|jar|aar|apk|so|zip|gz|mp[34]|ogg|bin|dm|prof|pftrace|perfetto-trace)$/i;

const SAME_LINES = ['-w', '--diff-algorithm=myers', '--indent-heuristic'];
const PLAIN_DIFF = ['--no-color', '--no-ext-diff', '--no-textconv', '--text', `-O${devNull}`];

export interface ChangedFile {
  path: string;
  formerPath?: string;
  /** Blobs. A new file has no `before`, and a deleted one no `after`. */
  before?: string;
  after?: string;
}

export interface Hunk {
  /** The first added line or, if there is none, the line before the removed ones. */
  line: number;
  added: number;
  removed: string[];
}

export class OutOfTime extends Error {}

export class Range {
  readonly changed = new Map<string, ChangedFile>();
  /** The files that have been read, changed or not. */
  readonly sources = new Map<string, Source>();
  /** Some file that might have mattered was not read. */
  isAbridged = false;
  #blobs = new Map<string, string>();
  #byStem = new Map<string, string[]>();
  #asked = new Set<string>();
  #bytes = 0;
  #isShallow = false;
  #hunks = new Map<string, Hunk[]>();
  #origins = new Map<string, Map<number, string>>();

  private constructor(
    readonly git: Git,
    readonly start: string,
    readonly end: string,
    private readonly deadline: number,
  ) {}

  /** Undefined if the clone lacks an end. */
  static async between(git: Git, from: string, to: string, deadline: number): Promise<Range | undefined> {
    const [base, end] = [await resolveCommit(git, from), await resolveCommit(git, to)];
    if (!base || !end) return undefined;
    const range = new Range(git, (await forkPoint(git, end, [base])) ?? base, end, deadline);
    await range.#list();
    return range;
  }

  async #list(): Promise<void> {
    const { git, start, end } = this;
    this.#isShallow = await isShallow(git);
    const listed = (renames: string) =>
      git.text(['diff-tree', '-r', '-z', '--raw', '--no-abbrev', renames, '-l1000', start, end, '--']);
    // Finding renamed files that also changed means reading every new and deleted one, and a partial clone may lack some.
    const raw = await listed('-M').catch(() => listed('-M100%'));
    const entries = raw.matchAll(/:(\d+) (\d+) (\w+) (\w+) (?:R\d+\0([^\0]*)|\w)\0([^\0]*)\0/g);
    for (const [, oldMode, newMode, oldBlob, newBlob, formerPath, path = ''] of entries) {
      const [before, after] = [
        oldMode?.startsWith('100') ? oldBlob : undefined,
        newMode?.startsWith('100') ? newBlob : undefined,
      ];
      if (before !== after) this.changed.set(path, { path, formerPath, before, after });
    }
    const tree = await git.text(['ls-tree', '-r', '-z', '--full-tree', end]);
    for (const [, blob = '', path = ''] of tree.matchAll(/(?<=^|\0)100\d+ blob (\w+)\t([^\0]*)/g))
      if (isCode(path) || this.changed.has(path)) this.#blobs.set(path, blob);
    this.#byStem = groupBy([...this.#blobs.keys()].filter(isCode), stemOf);
  }

  /** A signal stops git, but not our own loops. */
  checkTime(): void {
    if (performance.now() > this.deadline) throw new OutOfTime();
  }

  *everySource(): Generator<Source> {
    for (const source of this.sources.values()) {
      this.checkTime();
      yield source;
    }
  }

  /** The source files with this name before their extension. */
  pathsNamed(stem: string): string[] {
    return this.#byStem.get(stem) ?? [];
  }

  /** The source files that hold any of these, the app's own first. */
  async grep(kind: 'fixed-strings' | 'extended-regexp', patterns: string[]): Promise<string[]> {
    if (patterns.length === 0) return [];
    const found = await this.git.answer([
      'grep',
      '-l',
      '-z',
      '--text',
      '--no-color',
      '--no-textconv',
      '--no-recurse-submodules',
      `--${kind}`,
      ...patterns.flatMap((pattern) => ['-e', pattern]),
      this.end,
      '--',
      ...CODE_EXTENSIONS.map((extension) => `*${extension}`),
    ]);
    const paths = (found ?? '').split('\0').map((entry) => entry.slice(this.end.length + 1));
    return paths.filter(Boolean).sort((a, b) => roleOf(b) - roleOf(a));
  }

  /** Adds files to `sources`, in this order until a limit is reached. */
  async read(paths: string[]): Promise<void> {
    const due = [...new Set(paths)].filter(
      (path) => this.#blobs.has(path) && !this.#asked.has(path) && !BINARY.test(path),
    );
    const wanted = due.slice(0, Math.max(0, MAX_FILES - this.#asked.size));
    this.isAbridged ||= wanted.length < due.length;
    if (wanted.length === 0) return;
    const listOf = (some: string[]): string => some.map((path) => `${this.#blobs.get(path)}\n`).join('');
    const sizes = (await this.git.text(['cat-file', '--batch-check=%(objectsize)'], listOf(wanted)))
      .split('\n')
      .map(Number);
    const fitting = wanted.filter((path, index) => {
      const size = sizes[index] ?? NaN;
      const fits = size <= MAX_FILE_BYTES && this.#bytes + size <= MAX_BYTES;
      this.#asked.add(path);
      this.#bytes += fits ? size : 0;
      this.isAbridged ||= !fits && isCode(path) && roleOf(path) === 1;
      return fits;
    });
    const batch = await this.git.bytes(['cat-file', '--batch=%(objectsize)'], listOf(fitting));
    let offset = 0;
    for (const path of fitting) {
      const start = batch.indexOf('\n', offset) + 1;
      const content = batch.subarray(start, start + Number(batch.toString('latin1', offset, start)));
      offset = start + content.length + 1;
      if (!content.includes(0)) this.sources.set(path, new Source(path, String(content)));
    }
  }

  /** Of a file that has been read. Changes of white space alone are none. */
  async hunksOf({ path, before, after = '' }: ChangedFile): Promise<Hunk[]> {
    if (!before) return [{ line: 1, added: this.sources.get(path)?.lineAt(Infinity) ?? 0, removed: [] }];
    const known = this.#hunks.get(path);
    if (known) return known;
    const options = ['-U0', '--inter-hunk-context=0', ...SAME_LINES, ...PLAIN_DIFF];
    const hunks: Hunk[] = [];
    for (const row of (await this.git.text(['diff', ...options, before, after, '--'])).split('\n')) {
      const [, line, added = '1'] = /^@@ \S+ \+(\d+)(?:,(\d+))?/.exec(row) ?? [];
      if (line) hunks.push({ line: Number(line), added: Number(added), removed: [] });
      else if (row.startsWith('-')) hunks.at(-1)?.removed.push(row.slice(1));
    }
    this.#hunks.set(path, hunks);
    return hunks;
  }

  /** The commit that last changed each line, for the lines that the range changed. */
  async originsIn(path: string): Promise<Map<number, string>> {
    const known = this.#origins.get(path);
    if (known) return known;
    const options = ['--incremental', '--root', '--no-textconv', '--no-ignore-revs-file', ...SAME_LINES];
    const report = await this.git.text(['blame', ...options, `${this.start}..${this.end}`, '--', path]);
    const origins = new Map<number, string>();
    const older = new Set<string>();
    for (const entry of report.split(/(?<=\nfilename [^\n]*)\n/).filter(Boolean)) {
      const [commit = '', , first, count] = entry.split(/[ \n]/, 4);
      if (/\nboundary\n/.test(entry)) older.add(commit);
      for (let index = 0; index < Number(count) && !older.has(commit); index++)
        origins.set(Number(first) + index, commit);
    }
    this.#origins.set(path, origins);
    return origins;
  }

  /** The commits that added or removed this text in a file, newest first. They may be of its namesakes in other folders. */
  commitsChanging(text: string, { path, formerPath = path }: ChangedFile): Promise<string[]> {
    const anywhere = (one: string): string =>
      `:(glob)**/${posix.basename(one).replaceAll(/[*?[\]\\]/g, '\\$&')}`;
    return this.#log(['-M', `-S${text}`], anywhere(path), anywhere(formerPath));
  }

  /** The commit that gave a file its last content, or deleted it. */
  async lastToChange({ before, after }: ChangedFile): Promise<string | undefined> {
    return (await this.#log(['--no-renames', `--find-object=${after ?? before}`]))[0];
  }

  /** Where a shallow clone ends, every older change looks like that commit's. */
  async isCutOffAt(commit: string): Promise<boolean> {
    return (
      this.#isShallow && !(await this.git.text(['rev-list', '-1', '--parents', commit, '--'])).includes(' ')
    );
  }

  async #log(options: string[], ...paths: string[]): Promise<string[]> {
    const plain = [
      '--format=%H',
      '-s',
      '--root',
      '--no-merges',
      '--no-show-signature',
      '--no-notes',
      '--no-follow',
      ...PLAIN_DIFF,
    ];
    const found = await this.git.text([
      'log',
      ...plain,
      ...options,
      `${this.start}..${this.end}`,
      '--',
      ...paths,
    ]);
    return found.split('\n').filter(Boolean);
  }
}
