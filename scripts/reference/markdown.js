/** Text as one line of Markdown. Code spans stay as they are. */
export const inline = (text = '') =>
  String(text)
    .trim()
    .replaceAll(/\s+/g, ' ')
    .replaceAll(/`[^`]*`|[<*_]/g, (part) => (part.length > 1 ? part : `\\${part}`));
export const code = (text) => `\`${text}\``;

export function table(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return rows.length > 0 ? [headings, headings.map(() => '---'), ...rows].map(line).join('\n') : '';
}
