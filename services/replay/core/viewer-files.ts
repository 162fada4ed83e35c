import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { html } from '../../analysis/html/html.js';
import { once } from '../../platform/once.js';
import { packagePath, VERSION } from '../../platform/package-info.js';
import { CATALOG_PATH } from './format.js';

const LANGUAGES = { en: 'English', 'zh-CN': '简体中文' };
/** No network, and no script but the archive's own. */
const POLICY =
  "default-src 'none'; script-src 'self' file:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
/** The one module of the shared report code that needs Node. */
const STAND_INS = new Map([['services/platform/package-info.js', `export const VERSION = '${VERSION}';`]]);

/**
 * Browsers load no modules from file://, so the compiled ones are joined into a script, each in a scope of its own.
 * They may use only named imports and exported declarations, without cycles.
 */
function asScript(entry: string): string {
  const scopes = new Map<string, string>();
  function include(path: string): string {
    const reference = `modules[${JSON.stringify(path)}]`;
    if (scopes.has(path)) return reference;
    const exported: string[] = [];
    const code = (STAND_INS.get(path) ?? readFileSync(packagePath('dist/viewer', path), 'utf8'))
      .replaceAll(
        /^import (\{.*\}) from '(.+)';/gm,
        (_line, names: string, from: string) =>
          `const ${names.replaceAll(' as ', ': ')} = ${include(posix.join(path, '..', from))};`,
      )
      .replace(/^export \{\};$/m, '')
      .replaceAll(/^export ((?:async )?\w+ (\w+))/gm, (_line, declaration: string, name: string) => {
        exported.push(name);
        return declaration;
      });
    scopes.set(path, `${reference} = (() => {\n${code}\nreturn { ${exported.join(', ')} };\n})();\n`);
    return reference;
  }
  include(entry);
  return ["'use strict';\nconst modules = {};\n", ...scopes.values()].join('\n');
}

const page = (language: string, scripts: string[], body: ReturnType<typeof html>): string =>
  html`<!doctype html>
    <html lang="${language}">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <link rel="icon" href="data:," />
        <title>Tracehound replay</title>
        ${scripts.map((path) => html`<script defer src="${path}"></script>`)}
      </head>
      <body>${body}</body>
    </html>`.markup;

function readViewerFiles(): Map<string, string> {
  const languages = Object.entries(LANGUAGES);
  const links = languages.map(
    ([code, name]) => html`<p><a href="${code}/index.html" lang="${code}">${name}</a></p>`,
  );
  const scripts = [`../${CATALOG_PATH}`, '../assets/viewer.js'];
  const noScript = html`<noscript>This page needs JavaScript. 此页面需要启用 JavaScript。</noscript>`;
  return new Map([
    ['index.html', page('en', ['assets/language.js'], html`${links}`)],
    ...languages.map(([code]) => [`${code}/index.html`, page(code, scripts, noScript)] as const),
    ['assets/language.js', asScript('viewer/language.js')],
    ['assets/viewer.js', asScript('viewer/main.js')],
    ['LICENSE', readFileSync(packagePath('LICENSE'), 'utf8')],
  ]);
}

/** The files that are the same in every archive, by path. */
export const viewerFiles: () => ReadonlyMap<string, string> = once(readViewerFiles);

const COMMIT_FILE = packagePath('dist/commit.txt');

export const buildCommit = (): string =>
  (existsSync(COMMIT_FILE) && readFileSync(COMMIT_FILE, 'utf8').trim()) || 'unknown';
