// Node takes half a millisecond to load a module, and a command has 900. So the command ships as a few large ones.
import { readFile } from 'node:fs/promises';
import { dirname, join, posix, relative, sep } from 'node:path';
import { build } from 'esbuild';

const FOLDER = 'dist/bin';
/** The packages that local commands load. The server's stay in node_modules. */
const TAKEN_IN =
  /^(@exodus|acorn|bytes|commander|env-paths|fastest-levenshtein|ipaddr.js|is-safe-filename|lru-cache|p-map|protobufjs|safe-stable-stringify|typebox|yaml)(\/|$)/;
/** It starts `worker.js` from beside itself, which in the bundle is bundled too. */
const STARTS_ENGINE = join('services', 'analysis', 'engine', 'head-start.js');
const isOurs = (path) => relative('.', path).startsWith(`dist${sep}`);

/** A module finds threads' scripts and the package's files from where the compiler put it. */
async function withItsOwnPlace(path) {
  const from = (target) => JSON.stringify(relative(FOLDER, target).replaceAll(sep, posix.sep));
  return (await readFile(path, 'utf8'))
    .replaceAll('import.meta.url', `new URL(${from(path)}, import.meta.url).href`)
    .replaceAll('import.meta.dirname', `\`\${import.meta.dirname}/\${${from(dirname(path))}}\``);
}

const plugin = {
  name: 'tracehound',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[@a-z]/ }, ({ path, importer }) =>
      isOurs(importer) && !TAKEN_IN.test(path) ? { path, external: true } : undefined,
    );
    onLoad({ filter: /\.js$/ }, async ({ path }) =>
      isOurs(path) && !path.endsWith(STARTS_ENGINE) ? { contents: await withItsOwnPlace(path) } : undefined,
    );
  },
};

/** The command's files, by their paths. */
export async function bundledCommand() {
  const { outputFiles } = await build({
    write: false,
    entryPoints: { tracehound: './dist/cli/main.js', worker: './dist/services/analysis/engine/worker.js' },
    outdir: FOLDER,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
    plugins: [plugin],
    logLevel: 'warning',
  });
  return outputFiles.map(({ path, contents }) => [path, contents]);
}
