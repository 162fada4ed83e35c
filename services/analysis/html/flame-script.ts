import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { once } from '../../platform/once.js';
import { packagePath } from '../../platform/package-info.js';
import { FLAME_TAG } from './flame-graph.js';
import { html, type Content } from './html.js';
import { CONTENT_SECURITY_POLICY, page, type Script } from './page.js';

/** The compiled viewer/flame-graph.ts, a module that imports nothing, and the policy that allows it and no other. */
export const flameScript: () => Script = once(() => {
  const source = readFileSync(packagePath('dist/viewer/viewer/flame-graph.js'), 'utf8');
  const hash = createHash('sha256').update(source).digest('base64');
  return { source, policy: `${CONTENT_SECURITY_POLICY}; script-src 'sha256-${hash}'` };
});

/** A page that has the script if it has a flame graph. */
export function pageWithFlames(title: string, content: Content): string {
  const body = html`${content}`;
  return page(title, body, body.markup.includes(FLAME_TAG) ? flameScript() : undefined);
}
