import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { parsers } from 'prettier/plugins/markdown';
import t from '../support/tap.js';

const ROOT = join(import.meta.dirname, '../..');
const HAS_SCHEME = /^[a-z][a-z\d+.-]*:/i;

const pagesIn = (folder, recursive) =>
  readdirSync(folder, { recursive }).flatMap((name) => (name.endsWith('.md') ? join(folder, name) : []));
const PAGES = [
  ...pagesIn(ROOT, false),
  ...pagesIn(join(ROOT, 'examples'), false),
  ...pagesIn(join(ROOT, 'docs'), true),
];

const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];

/** A page's link targets and blocks of code, and the anchors that GitHub gives its headings. */
async function outline(markdown) {
  const nodes = descendants(await parsers.markdown.parse(markdown, {}));
  const anchors = new Set();
  for (const heading of nodes.filter(({ type }) => type === 'heading')) {
    const slug = descendants(heading)
      .map(({ value = '' }) => value)
      .join('')
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  }
  const blocks = nodes.filter(({ type }) => type === 'code').map(({ value }) => value);
  return { anchors, blocks, links: nodes.flatMap(({ url }) => url ?? []) };
}

const outlines = new Map();
function outlineOf(path) {
  if (!outlines.has(path)) outlines.set(path, outline(readFileSync(path, 'utf8')));
  return outlines.get(path);
}

async function brokenLinks(path, { links, anchors }) {
  const broken = [];
  for (const link of links.filter((url) => !HAS_SCHEME.test(url))) {
    const [file, anchor] = link.split('#').map(decodeURIComponent);
    const target = join(dirname(path), file);
    if (!existsSync(target)) broken.push(link);
    else if (anchor && (!file || file.endsWith('.md'))) {
      const known = file ? (await outlineOf(target)).anchors : anchors;
      if (!known.has(anchor)) broken.push(link);
    }
  }
  return broken;
}

t.test('a missing file or anchor is found, and code is passed over', async (t) => {
  const page = await outline(
    [
      '# The `gate`, in short',
      '# The `gate`, in short',
      '[a](#the-gate-in-short) [b](#the-gate-in-short-1) [c](README.md#tracehound) [d](https://example.com/#x)',
      '[e](#a-comment) [f](README.md#nowhere) ![g](nowhere.png) `[h](code.md)`',
      '```sh\n# A comment\n```',
    ].join('\n\n'),
  );
  t.strictSame(await brokenLinks(join(ROOT, 'page.md'), page), [
    '#a-comment',
    'README.md#nowhere',
    'nowhere.png',
  ]);
});

t.test('every relative link in the docs leads to a file and a heading', async (t) => {
  for (const path of PAGES)
    t.strictSame(await brokenLinks(path, await outlineOf(path)), [], relative(ROOT, path));
});

t.test('no block of code runs on into the next one', async (t) => {
  for (const path of PAGES)
    for (const block of (await outlineOf(path)).blocks) t.notMatch(block, /^```/m, relative(ROOT, path));
});
