// Writes the files that are derived from others. With --check it writes nothing, and fails if one is stale.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { parse } from 'yaml';
import { typeboxSource } from './typebox-source.js';

const root = join(import.meta.dirname, '..');
const check = process.argv.includes('--check');

async function write(path, source) {
  const filepath = join(root, path);
  const content = await format(source, { ...(await resolveConfig(filepath)), filepath });
  if (existsSync(filepath) && readFileSync(filepath, 'utf8') === content) return;
  if (!check) return writeFileSync(filepath, content);
  console.error(`${path} is stale. Run \`npm run generate\`.`);
  process.exitCode = 1;
}

async function schemas() {
  const folder = join(root, 'schemas/openapi');
  const families = readdirSync(folder).map((file) => [
    basename(file, '.yaml'),
    parse(readFileSync(join(folder, file), 'utf8')),
  ]);
  const parameters = Object.assign({}, ...families.map(([, document]) => document.components?.parameters));
  for (const [family, document] of families) {
    await write(`schemas/generated/${family}.ts`, typeboxSource(family, document, parameters));
  }
}

async function configurationPage() {
  const { SETTINGS } = await import('../dist/services/platform/config.js');
  const rows = Object.entries(SETTINGS).map(([name, { kind, fallback, description, shownDefault }]) => {
    const values = kind.expected === 'text' ? '' : ` Takes ${kind.expected}.`;
    return `| \`${name}\` | ${shownDefault ?? fallback ?? 'unset'} | ${description}${values} |`;
  });
  const page = `# Configuration

<!-- Generated from services/platform/settings by \`npm run generate\`. -->

Settings are environment variables. An empty one counts as unset, and a wrong one stops the start with its name.
\`tracehound serve\` also takes \`--port\`, \`--host\` and \`--data-dir\`, which win over the environment.

| Setting | Default | Meaning |
| --- | --- | --- |
${rows.join('\n')}
`;
  await write('docs/configuration.md', page);
}

// The docs read the compiled source, which in turn needs the schemas.
await (process.argv.includes('--docs') ? configurationPage() : schemas());
