const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

/** Undoes our own escapes. */
export const unescapeHtml = (markup: string): string =>
  Object.entries(ESCAPES).reduceRight(
    (text, [character, escape]) => text.replaceAll(escape, character),
    markup,
  );

/** Markup that is safe to send. Make it with `html`. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | null | undefined | Content[];

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(render).join('');
  if (content === false || content == null) return '';
  return String(content).replaceAll(/[&<>"']/g, (character) => ESCAPES[character] ?? '');
}

/** A template whose values are text unless they are markup already. Attribute values must be quoted. */
export const html = (parts: TemplateStringsArray, ...values: Content[]): Html =>
  new Html(parts.map((part, index) => part.replaceAll(/\n\s*/g, ' ') + render(values[index])).join(''));
