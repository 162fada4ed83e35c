// Writes the files that are derived from others. With --check it writes nothing, and fails if one is stale.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { parse } from 'yaml';
import { typeboxSource } from './typebox-source.js';

const root = join(import.meta.dirname, '..');
const check = process.argv.includes('--check');

async function write(path, source) {
  const filepath = join(root, path);
  const content = await format(source, { ...(await resolveConfig(filepath)), filepath });
  if (existsSync(filepath) && readFileSync(filepath, 'utf8') === content) return;
  if (!check) {
    mkdirSync(dirname(filepath), { recursive: true });
    return writeFileSync(filepath, content);
  }
  console.error(`${path} is stale. Run \`npm run generate\`.`);
  process.exitCode = 1;
}

async function schemas() {
  const folder = join(root, 'schemas/openapi');
  const families = readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.yaml'))
    .map((file) => [file.slice(0, -'.yaml'.length), parse(readFileSync(join(folder, file), 'utf8'))]);
  const parameters = Object.assign({}, ...families.map(([, document]) => document.components?.parameters));
  for (const [family, document] of families) {
    await write(`schemas/generated/${family}.ts`, typeboxSource(family, document, parameters));
  }
}

/** These read the compiled source, which in turn needs the schemas, so they are imported late. */
async function docs() {
  for (const name of ['configuration', 'skills', 'sql']) {
    const { page } = await import(`./reference/${name}.js`);
    await write(`docs/reference/${name}.md`, page());
  }
}

await (process.argv.includes('--docs') ? docs() : schemas());
