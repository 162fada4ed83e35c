import { SETTINGS } from '../../dist/services/platform/config.js';

export function page() {
  const rows = Object.entries(SETTINGS).map(([name, { kind, fallback, description, shownDefault }]) => {
    const values = kind.expected === 'text' ? '' : ` Takes ${kind.expected}.`;
    return `| \`${name}\` | ${shownDefault ?? fallback ?? 'unset'} | ${description}${values} |`;
  });
  return `# Configuration

<!-- Generated from services/platform/settings by \`npm run generate\`. -->

Settings are environment variables. An empty one counts as unset, and a wrong one stops the start with its name.
\`tracehound serve\` also takes \`--port\`, \`--host\` and \`--data-dir\`, which win over the environment.

| Setting | Default | Meaning |
| --- | --- | --- |
${rows.join('\n')}
`;
}
