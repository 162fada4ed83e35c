// The style sheet, the icon and the compiled scripts. All of it is public, and nothing comes from another host.
import { readdirSync, readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { Type } from 'typebox';
import { STYLE } from '../../services/analysis/html/style.js';
import { sha256 } from '../../services/platform/hash.js';
import { once } from '../../services/platform/once.js';
import { packagePath } from '../../services/platform/package-info.js';
import { pageNotFound } from './failures.js';
import type { Pages } from './pages.js';

const STYLES = 'console/styles';
const SCRIPTS = 'dist/viewer';

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="#2f6fd0"/><g fill="#fff"><rect x="6" y="7" width="20" height="5" rx="1.5"/><rect x="10" y="13.5" width="13" height="5" rx="1.5"/></g><rect x="13" y="20" width="7" height="5" rx="1.5" fill="#ffc56b"/></svg>`;

const namesIn = (folder: string): string[] =>
  readdirSync(packagePath(folder), { recursive: true, encoding: 'utf8' }).sort();
const read = (...path: string[]): string => readFileSync(packagePath(...path), 'utf8');
const asset = (type: string, text: string) => ({
  type,
  content: Buffer.from(text),
  etag: `"${sha256(text)}"`,
});

const files = once(
  () =>
    new Map([
      ['icon.svg', asset('image/svg+xml', ICON)],
      [
        'console.css',
        asset('text/css', [STYLE, ...namesIn(STYLES).map((name) => read(STYLES, name))].join('\n')),
      ],
      ...namesIn(SCRIPTS)
        .filter((name) => name.endsWith('.js'))
        .map((name) => [name.replaceAll(sep, '/'), asset('text/javascript', read(SCRIPTS, name))] as const),
    ]),
);

export const assets: Pages = (app) => {
  const schema = { params: Type.Object({ '*': Type.String() }) };
  app.get('/assets/*', { schema, config: { public: true } }, ({ params, headers }, reply) => {
    const { type, content, etag } = files().get(params['*']) ?? pageNotFound();
    reply.type(`${type}; charset=utf-8`).headers({ etag, 'cache-control': 'no-cache' });
    return headers['if-none-match']?.includes(etag) ? reply.code(304).send() : reply.send(content);
  });
};
