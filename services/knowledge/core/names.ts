/** What a slice name or stack frame says about a place in the source. */
export interface SourceReference {
  /** Package or namespaces, classes and member, as the source spells them. Empty where only a file is named. */
  path: string[];
  fileName?: string;
  line?: number;
}

const MAX_NAME_CHARS = 4096;
const MAX_REFERENCES = 8;
const MAX_PATH_PARTS = 32;

const PART = String.raw`[\p{L}\p{N}_$]+`;
const JVM_NAME = String.raw`${PART}(?:[.#](?:${PART}(?:-[\w$-]+)?|<[\w-]+>))*`;
const FILE = String.raw`(?<file>[\p{L}\p{N}_$.+-]+\.(?:java|kts?|cc?|cpp|cxx|h|hpp|rs|go|py))(?::(?<line>-?\d+))?(?![\w.])`;
const START = String.raw`(?<![\p{L}\p{N}_$.+:-])`;
const ARGUMENTS = String.raw`(?:\([^()]*\))`;
const pattern = (source: string): RegExp => new RegExp(source, 'gu');

/** Undoes what compilers add: `$1`, `lambda$run$0`, `access$run`, `$default`, `Companion` and the `FileKt` class. */
function jvmPath(name: string): string[] {
  const parts = name
    .replace(/(?:\$\$|\$lambda|\$default|\$inlined|\.<anonymous>|-).*/, '')
    .replace(/\.(?:lambda|access)\$/, '.')
    .replace(/\$\d.*/, '')
    .split(/[.#$]/)
    .filter((part) => part && !/^(Companion|DefaultImpls|<clinit>|\p{Lu}.*Kt)$/u.test(part));
  return parts.map((part, index) => (part === '<init>' ? (parts[index - 1] ?? part) : part));
}

function withoutTemplates(name: string): string {
  let depth = 0;
  return [...name]
    .filter((char) => (char === '<' ? ++depth < 0 : char === '>' && depth > 0 ? --depth < 0 : depth === 0))
    .join('');
}

/** The names of an Itanium-mangled symbol, as far as they are plain. */
function mangledPath(mangled: string): string[] {
  const path: string[] = [];
  let rest = mangled.replace(/^_ZN?K?L?/, '');
  for (let digits; (digits = /^\d+/.exec(rest)?.[0]); rest = rest.slice(digits.length + +digits)) {
    path.push(rest.slice(digits.length, digits.length + +digits));
    if (!mangled.startsWith('_ZN')) break;
  }
  return path.filter((part) => part && part !== '_GLOBAL__N_1');
}

type Groups = Partial<Record<string, string>>;

const placeOf = ({ file, line = '' }: Groups): Omit<SourceReference, 'path'> => ({
  ...(file && { fileName: file }),
  ...(/^[1-9]\d{0,6}$/.test(line) && { line: +line }),
});

/** The first form that a name has decides. */
const FORMS: {
  form: RegExp;
  read: (groups: Groups) => SourceReference[];
  prepare?: (name: string) => string;
}[] = [
  {
    form: pattern(
      String.raw`^perform(?<stage>Create|Start|Restart|Resume|Pause|Stop|Destroy):(?<name>${JVM_NAME})`,
    ),
    read: ({ name = '', stage = '' }) => [
      { path: [...jvmPath(name), `on${stage}`] },
      { path: jvmPath(name) },
    ],
  },
  {
    form: pattern(String.raw`(?:^| )L(?<name>${PART}(?:/${PART})+);`),
    read: ({ name = '' }) => [{ path: jvmPath(name.replaceAll('/', '.')) }],
  },
  {
    form: pattern(String.raw`${START}(?<name>_Z\w+)`),
    read: ({ name = '' }) => [{ path: mangledPath(name) }],
  },
  {
    prepare: (name) => withoutTemplates(name.replaceAll('(anonymous namespace)::', '')),
    form: pattern(String.raw`${START}(?<name>${PART}(?:::~?${PART})+)(?:.*[ /(]${FILE})?.*`),
    read: (groups) => [
      { path: groups.name?.split('::').filter((part) => !part.startsWith('$')) ?? [], ...placeOf(groups) },
    ],
  },
  {
    // A Java frame, either side of a lock contention, or a composable.
    form: pattern(String.raw`${START}(?<name>${JVM_NAME})${ARGUMENTS}? ?\(${FILE}\)`),
    read: (groups) => [{ path: jvmPath(groups.name ?? ''), ...placeOf(groups) }],
  },
  { form: pattern(START + FILE), read: (groups) => [{ path: [], ...placeOf(groups) }] },
  {
    // A C function in a tombstone.
    form: pattern(String.raw`\((?<name>${PART})${ARGUMENTS}?\+\d+\)`),
    read: ({ name = '' }) => [{ path: [name] }],
  },
  {
    form: pattern(String.raw`${START}(?=${PART}[.#])(?<name>${JVM_NAME})\(`),
    read: ({ name = '' }) => [{ path: jvmPath(name) }],
  },
  {
    form: pattern(String.raw`(?<![\p{L}\p{N}_$.])(?=${PART}[.#][\p{L}_])(?<name>${JVM_NAME})`),
    read: ({ name = '' }) => [{ path: jvmPath(name) }],
  },
  { form: pattern(String.raw`^(?<name>${PART})${ARGUMENTS}?$`), read: ({ name = '' }) => [{ path: [name] }] },
];

export function referencesIn(sliceOrFrame: string): SourceReference[] {
  const name = sliceOrFrame.slice(0, MAX_NAME_CHARS).trim();
  for (const { form, read, prepare } of FORMS) {
    const references = [...(prepare?.(name) ?? name).matchAll(form)]
      .flatMap(({ groups = {} }) => read(groups))
      .filter(({ path, fileName }) => (fileName ?? path.length > 0) && path.length <= MAX_PATH_PARTS);
    if (references.length > 0) return references.slice(0, MAX_REFERENCES);
  }
  return [];
}

/** Whether a file of this package can be the one that is meant: `android.os.Handler` is not the app's Handler.java. */
export function agreesWithPackage({ path }: SourceReference, declared: string): boolean {
  const startsUpper = (part = ''): boolean => /^\p{Lu}/u.test(part);
  if (path.length < 2 || startsUpper(path[0])) return true;
  const parts = declared.split('.');
  const isPrefix = parts.every((part, index) => path[index] === part);
  return isPrefix && (startsUpper(path[parts.length]) || path.length <= parts.length + 1);
}
