import { Catalog } from '../../dist/services/analysis/skills/catalog.js';
import { listSkill } from '../../dist/services/analysis/skills/present.js';
import { code, inline, table } from './markdown.js';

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

export function page() {
  const skills = new Catalog().all().sort((a, b) => (a.name < b.name ? -1 : 1));
  const index = skills.map(({ name, meta }) => [`[${code(name)}](#${name})`, inline(meta.display_name)]);
  return `# Skill catalogue

<!-- Generated from skills/ by \`npm run generate\`. -->

Run one with \`tracehound analyze <trace> --skill <id>\` or \`POST /api/skills/execute/:id\`, or [write your own](../topics/skills.md).

${table(['Id', 'Name'], index)}

${skills.map((skill) => skillSection(skill, listSkill(skill).keywords)).join('\n\n')}
`;
}
