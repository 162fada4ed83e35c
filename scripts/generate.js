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
  await write('docs/reference/configuration.md', page);
}

/** Text from a Skill as one line of Markdown. Code spans stay as they are. */
const inline = (text = '') =>
  String(text)
    .trim()
    .replaceAll(/\s+/g, ' ')
    .replaceAll(/`[^`]*`|[<*_]/g, (part) => (part.length > 1 ? part : `\\${part}`));
const code = (text) => `\`${text}\``;

function table(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return rows.length > 0 ? [headings, headings.map(() => '---'), ...rows].map(line).join('\n') : '';
}

function skillSection({ name, meta, inputs = [], metrics = [] }, keywords) {
  const defaultOf = (input) => {
    if (input.default !== undefined) return code(JSON.stringify(input.default));
    return input.required ? 'required' : '';
  };
  return [
    `## ${name}`,
    inline(meta.description),
    keywords.length > 0 ? `Keywords: ${inline(keywords.join(', '))}` : '',
    table(
      ['Input', 'Type', 'Default', 'Meaning'],
      inputs.map((input) => [
        code(input.name),
        input.enum?.map(code).join(', ') ?? input.type,
        defaultOf(input),
        inline(input.description),
      ]),
    ),
    table(
      ['Metric', 'Unit', 'Meaning'],
      metrics.map(({ key, unit, label }) => [code(key), inline(unit), inline(label)]),
    ),
  ].join('\n\n');
}

async function skillCatalogue() {
  const { Catalog } = await import('../dist/services/analysis/skills/catalog.js');
  const { listSkill } = await import('../dist/services/analysis/skills/present.js');
  const skills = new Catalog().all().sort((a, b) => (a.name < b.name ? -1 : 1));
  const index = skills.map(({ name, meta }) => [`[${code(name)}](#${name})`, inline(meta.display_name)]);
  const page = `# Skill catalogue

<!-- Generated from skills/ by \`npm run generate\`. -->

Run one with \`tracehound analyze <trace> --skill <id>\` or \`POST /api/skills/execute/:id\`, or [write your own](../topics/skills.md).

${table(['Id', 'Name'], index)}

${skills.map((skill) => skillSection(skill, listSkill(skill).keywords)).join('\n\n')}
`;
  await write('docs/reference/skills.md', page);
}

// The docs read the compiled source, which in turn needs the schemas.
for (const generate of process.argv.includes('--docs') ? [configurationPage, skillCatalogue] : [schemas])
  await generate();
