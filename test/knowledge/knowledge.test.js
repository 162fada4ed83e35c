import { execFileSync } from 'node:child_process';
import { chmodSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { sql } from 'kysely';
import { onBehalfOf } from '../../dist/services/access/actor.js';
import { createKnowledge } from '../../dist/services/knowledge/knowledge.js';
import { listFiles, readListed } from '../../dist/services/knowledge/path-gate.js';
import { CODEBASE_LIMITS, pathRules } from '../../dist/services/knowledge/path-rules.js';
import { API_KEY, frameOf, KEY_LINE, MARKER, placeOf, SAMPLE_APP } from '../support/sample-app.js';
import { spawnServer, startServer } from '../support/server.js';
import {
  article,
  CODEBASES,
  indexed,
  indexedWiki,
  scratchFolder,
  search,
  WIKIS,
  writeTree,
} from '../support/source-trees.js';
import { emptyStores } from '../support/stores.js';
import t from '../support/tap.js';
import { eventually, inDatabase, succeed } from '../support/teams.js';

const [allowed, outside] = [scratchFolder(), scratchFolder()];
const tree = (name, files) => writeTree(join(allowed, name), files);
const functions = (name, count) =>
  Array.from({ length: count }, (_, index) => `def ${name}_${index}(): pass`).join('\n');
const refusal = async (reply) => {
  const { status, body } = await reply;
  return `${status} ${body.code}`;
};

// The folder dialog is a script that does what the test last told it to.
const programs = writeTree(join(outside, 'bin'), { zenity: '#!/bin/sh\n. "$0.next"\n' });
chmodSync(join(programs, 'zenity'), 0o755);
const dialogWill = (script) => writeFileSync(join(programs, 'zenity.next'), script);

const stores = await emptyStores();
const settings = {
  ...stores.settings,
  SMARTPERFETTO_CODEBASE_ROOTS: ['/nowhere', allowed].join(delimiter),
  SMARTPERFETTO_KNOWLEDGE_ROOTS: join(allowed, 'wikis'),
  SMARTPERFETTO_DIRECTORY_PICKER_TIMEOUT_MS: '1500',
  PATH: [programs, process.env.PATH].join(delimiter),
  DISPLAY: ':0',
};

/** Kills a server once a reindex has staged some of its chunks and a delete has removed some of its own. */
async function killHalfway() {
  const doomed = await spawnServer({ ...settings, SMARTPERFETTO_LOG_LEVEL: 'debug' });
  const hasLogged = (msg, { id }, from) =>
    doomed.logs.slice(from).some((log) => log.msg === msg && log.sourceId === id);
  try {
    const reindexing = await indexed(doomed, tree('reindexing', { 'a.py': functions('before', 3) }));
    const deleting = await indexed(doomed, tree('deleting', { 'a.py': functions('going', 6000) }), {
      sendToProvider: true,
    });
    tree(
      'reindexing',
      Object.fromEntries([...'abcdefgh'].map((name) => [`${name}.py`, functions('after', 6000)])),
    );
    const from = doomed.logs.length;
    doomed.post(`${reindexing.url}/reindex`).catch(() => undefined);
    await eventually(() => hasLogged('chunks staged', reindexing, from));
    const during = {
      reindex: await refusal(doomed.post(`${reindexing.url}/reindex`)),
      delete: await refusal(doomed.delete(reindexing.url)),
      found: (await search(doomed, reindexing.id, 'before after', { topK: 100 })).length,
    };
    // The kill comes with the log line itself: polling could miss a delete that takes some milliseconds.
    const { promise: removing, resolve } = deferred();
    doomed.logs.push = (log) => {
      if (log.msg === 'chunks removed') resolve();
      return Array.prototype.push.call(doomed.logs, log);
    };
    await Promise.race([removing, doomed.delete(deleting.url).catch(() => undefined)]);
    return { reindexing, deleting, during };
  } finally {
    await doomed.stop('SIGKILL');
  }
}

function deferred() {
  let resolve;
  return { promise: new Promise((settle) => (resolve = settle)), resolve };
}

const killed = await killHalfway();
t.teardown(() => stores.remove());
const server = await startServer(t, settings);
const { knowledge, db } = server.services;
const app = await indexed(server, tree('app', SAMPLE_APP), { sendToProvider: true });
const { tenantId, workspaceId, userId } = (await succeed(server.get(app.url))).codebase;
const job = onBehalfOf({ tenantId, workspaceId }, userId);
const user = { ...job, permissions: new Set(['codebase:read']) };
const sourcesFor = async (request) =>
  knowledge.open(job, JSON.parse(JSON.stringify(await knowledge.select(user, request))));
const stored = async (text) =>
  (await inDatabase(server, `SELECT count(*) FROM knowledge_chunks WHERE text LIKE '%${text}%'`))[0].count;

t.test('a reindex killed halfway leaves the old index, and a delete can be repeated', async (t) => {
  const { reindexing, deleting, during } = killed;
  t.strictSame(during, { reindex: '409 CODEBASE_BUSY', delete: '409 CODEBASE_BUSY', found: 3 });
  const left = await stored('going');
  t.ok((await stored('after')) > 0 && left > 0 && left < 6000, 'both were halfway');
  await inDatabase(server, `UPDATE knowledge_sources SET lease_renewed_at = now() - interval '31 seconds'`);

  const symbols = async () =>
    (await search(server, reindexing.id, 'before after', { topK: 100 })).map(({ chunk }) => chunk.symbol);
  t.strictSame(await symbols(), ['before_0', 'before_1', 'before_2']);
  t.hasStrict((await server.get(reindexing.url)).body.codebase, { indexGeneration: 2, chunkCount: 3 });
  rmSync(join(allowed, 'reindexing'), { recursive: true });
  tree('reindexing', { 'a.py': functions('after', 2) });
  await succeed(server.post(`${reindexing.url}/reindex`));
  t.strictSame(await symbols(), ['after_0', 'after_1']);
  t.strictSame(
    [await stored('def before'), await stored('def after')],
    [0, 2],
    'the staged and the superseded chunks are gone',
  );

  t.hasStrict((await server.get(deleting.url)).body.codebase, {
    lifecycleState: 'deleting',
    consent: { sendToProvider: false },
  });
  t.strictSame(await search(server, deleting.id, 'going'), []);
  t.equal(
    await refusal(server.patch(`${deleting.url}/consent`, { sendToProvider: true })),
    '409 CODEBASE_DELETING',
  );
  t.equal(await refusal(server.post(`${deleting.url}/reindex`)), '409 CODEBASE_DELETING');
  await t.rejects(knowledge.select(user, { codebaseIds: [deleting.id] }), {
    code: 'ANALYSIS_CONTEXT_CODEBASE_NOT_FOUND',
  });

  await inDatabase(server, 'REVOKE DELETE ON knowledge_chunks FROM tracehound_tenant');
  t.equal(await refusal(server.delete(deleting.url)), '500 CODEBASE_DELETE_INCOMPLETE');
  await inDatabase(server, 'GRANT DELETE ON knowledge_chunks TO tracehound_tenant');
  t.strictSame((await server.delete(deleting.url)).body, {
    success: true,
    codebaseId: deleting.id,
    removedChunkCount: left,
  });
  t.equal(await stored('going'), 0);
  t.hasStrict((await server.delete(deleting.url)).body, { removedChunkCount: 0, alreadyDeleted: true });
});

t.test('slice names and stack frames lead to their lines', async (t) => {
  const sources = await sourcesFor({ codebaseIds: [app.id] });
  const shop = 'com.example.shop';
  const cases = {
    [`performCreate:${shop}.MainActivity`]: ['onCreate', 'activity'],
    [`performResume:${shop}.MainActivity`]: ['activity'],
    [`${shop}.MainActivity.getIntent`]: ['activity file'],
    [`at ${shop}.MainActivity$onCreate$1.invoke(${frameOf('call')})`]: ['call'],
    [`${shop}.MainActivity.onCreate$lambda$0(MainActivity.kt:9000)`]: ['onCreate'],
    [`${shop}.MainActivity$Companion.newIntent`]: ['companion'],
    [`${shop}.ui.FeedList.<anonymous> (${frameOf('lambda')})`]: ['lambda'],
    [`JIT compiling void ${shop}.ui.FeedKt.FeedList(java.util.List, int) (baseline=0, osr=0)`]: [
      'composable',
    ],
    [`monitor contention with owner pool-1 (7) at void ${shop}.Handler.loadUserProfile(java.lang.String)(${frameOf('locked')}) waiters=0 blocking from int ${shop}.Handler$Cache.parseHTTPResponse()(${frameOf('waiter')})`]:
      ['locked', 'waiter'],
    [`${shop}.Handler.loadUserProfile(${frameOf('waiter')})`]: ['load', 'waiter file'],
    [`${shop}.Handler.<init>(Unknown Source:2)`]: ['constructor'],
    [`${shop}.Handler.lambda$loadUserProfile$0`]: ['load'],
    'Lcom/example/shop/Handler;': ['handler'],
    '#01 pc 0001c4f0  /data/app/lib/libshop.so (shop::Decoder::decodeFrame(int) const+24)': ['decode'],
    [`shop::Decoder::decodeFrame(int) const /src/native/${frameOf('native')}`]: ['native'],
    'shop::(anonymous namespace)::Pool<std::vector<int>>::take(int)': ['template'],
    'shop::Decoder::~Decoder()': ['destructor'],
    _ZNK4shop7Decoder11decodeFrameEi: ['decode'],
    '#00 pc 00000a10  /data/app/lib/libshop.so (compute_hash+8)': ['c'],
    'load the feed': ['section'],
    feed: ['lambda text'],
    draw: ['draw text'],
    write_report: ['python text'],
    [`android.os.Handler.dispatchMessage(${frameOf('locked')})`]: [],
    [`${shop}.ui.Handler.run(${frameOf('locked')})`]: [],
    'performCreate:com.other.MainActivity': [],
    'Choreographer#doFrame 1234': [],
    "\0'\ud800": [],
  };
  for (const [name, marks] of Object.entries(cases)) {
    const expected = marks
      .map((mark) => mark.split(' '))
      .map(([mark, confidence = 'exact']) => `${placeOf(mark)} ${confidence}`);
    const places = await sources.resolve(name);
    t.strictSame(
      places.map(({ filePath, line, confidence }) => `${filePath}:${line} ${confidence}`),
      expected,
      JSON.stringify(name),
    );
  }
});

t.test('text reaches a model only by mode and consent, checked at each look-up', async (t) => {
  const codebaseIds = [app.id];
  const lookUp = async (sources) => [
    ...(await sources.resolve('load the feed')),
    ...(await sources.search(MARKER, { kind: 'source' })),
  ];
  const holdsText = async (sources) =>
    (await lookUp(sources)).map((found) => JSON.stringify(found).includes(MARKER));
  const sending = { codeAwareMode: 'provider_send', codebaseIds };
  const [sources, pinned] = [await sourcesFor(sending), await knowledge.select(user, sending)];
  t.strictSame(await holdsText(sources), [true, true]);
  t.strictSame(await holdsText(await sourcesFor({ codebaseIds })), [false, false]);
  t.strictSame(await lookUp(knowledge.open({ ...job, userId: 'colleague' }, pinned)), []);
  t.strictSame(await knowledge.select(user, sending), pinned);

  await succeed(server.patch(`${app.url}/consent`, { sendToProvider: false }));
  t.strictSame(await holdsText(sources), [false, false]);
  const refused = [
    [sending, 'ANALYSIS_CONTEXT_CODEBASE_NOT_CONSENTED', 409],
    [{ codeAwareMode: 'all' }, 'UNSUPPORTED_CODE_AWARE_MODE', 400],
    [{ codebaseIds: [''] }, 'INVALID_ANALYSIS_SOURCE_ALLOWLIST', 400],
    [{ knowledgeSourceIds: 'one' }, 'INVALID_ANALYSIS_SOURCE_ALLOWLIST', 400],
    [
      { codebaseIds: Array.from({ length: 33 }, (_, index) => `cb_${index}`) },
      'ANALYSIS_SOURCE_ALLOWLIST_TOO_LARGE',
      400,
    ],
    [{ codebaseIds: [app.id, 'cb_\0'] }, 'ANALYSIS_CONTEXT_CODEBASE_NOT_FOUND', 404],
    [{ knowledgeSourceIds: codebaseIds }, 'ANALYSIS_CONTEXT_SOURCE_NOT_FOUND', 404],
  ];
  for (const [request, code, status] of refused)
    await t.rejects(knowledge.select(user, request), { code, status });
  await t.rejects(knowledge.select(job, { codebaseIds }), { status: 403 });
  const off = { ...server.services.config.knowledge, isCodeAware: false };
  await t.rejects(
    createKnowledge({ ...server.services, config: { knowledge: off } }).select(user, { codebaseIds }),
    { code: 'FEATURE_DISABLED', status: 409 },
  );
  for (const request of [{}, { codeAwareMode: 'off', codebaseIds }])
    t.equal(await knowledge.select(job, request), undefined);
  await succeed(server.patch(`${app.url}/consent`, { sendToProvider: true }));
  t.not((await knowledge.select(user, sending)).fingerprint, pinned.fingerprint);
});

t.test('search, symbols and excerpts', async (t) => {
  const best = async (...args) =>
    (await search(server, app.id, ...args)).map(({ chunk, score }) => `${chunk.symbol} ${score}`);
  t.strictSame(await best('user profile'), ['loadUserProfile 1', 'onCreate 1']);
  t.strictSame(await best('HttpResponse zebra okapi'), ['parseHTTPResponse 0.5']);
  t.strictSame(await best('decodeframe'), ['decodeFrame 1']);
  t.strictSame(await best('首页'), ['onCreate 1']);
  t.strictSame(await best('user profile', { languages: ['kotlin'] }), ['onCreate 1']);
  t.strictSame(await best('user profile', { pathPrefix: 'app/src/H' }), ['loadUserProfile 1']);
  t.strictSame(await best('zebra', { symbolExact: 'Decoder::decodeFrame' }), ['decodeFrame 0']);
  t.strictSame(await best('user', { kinds: ['aosp'] }), []);
  t.match((await server.post('/api/rag/search', { query: 'user' })).body.result, {
    results: [],
    unsupportedReason: /codebaseIds/,
  });
  for (const request of [{ query: ' ' }, { query: '首'.repeat(3000) }, { query: 'a', topK: 101 }])
    t.equal(await refusal(server.post('/api/rag/search', request)), '400 invalid_rag_search_input');

  const symbols = async (query) =>
    (await succeed(server.get(`${app.url}/symbols?${new URLSearchParams(query)}`))).result;
  t.hasStrict(await symbols({ symbol: 'decodeFrame' }), {
    degradedReason: 'missing_build_id',
    candidates: [{ confidence: 'exact' }],
  });
  t.hasStrict(await symbols({ query: MARKER }), { degradedReason: 'symbol_only_low_confidence' });
  t.hasStrict(await symbols({ symbol: 'onCreate', filePath: 'tools/report.py' }), {
    success: false,
    degradedReason: 'no_match',
  });
  const [{ chunkId, lineRange }] = (await symbols({ symbol: 'onCreate' })).candidates;
  const lines = SAMPLE_APP['app/src/MainActivity.kt'].split('\n');
  const start = lines.findIndex((line) => line.includes('首页'));
  t.strictSame(lineRange, { start: start + 1, end: start + 6 });
  const { excerpt } = await succeed(server.get(`${app.url}/excerpt?chunkId=${chunkId}&maxLines=2`));
  t.hasStrict(excerpt, { text: lines.slice(start, start + 2).join('\n'), truncated: true });
  t.notMatch(
    JSON.stringify(await succeed(server.get(`/api/rag/chunks/${chunkId}`))),
    new RegExp(`${MARKER}|${allowed}`),
  );
  t.strictSame([app.result.redactionHitCount, await stored(API_KEY), await stored(KEY_LINE)], [2, 0, 0]);

  const count = async () => (await succeed(server.get('/api/rag/stats'))).stats.app_source.chunkCount;
  const before = await count();
  await succeed(server.delete(`/api/rag/chunks/${chunkId}`));
  t.strictSame([await count(), await best('首页')], [before - 1, []]);
  const [{ chunkId: superseded }] = await search(server, app.id, 'user');
  await succeed(server.post(`${app.url}/reindex`));
  t.equal((await server.get(`${app.url}/excerpt?chunkId=${superseded}`)).status, 404);
});

t.test('the best match is found among many that share its words, in no other workspace', async (t) => {
  const files = {
    'a.py': functions('red', 150),
    'b.py': functions('green', 150),
    'c.py': functions('blue', 2000),
    'z.py': 'red, green',
  };
  const { id } = await indexed(server, tree('colours', files));
  t.hasStrict(await search(server, id, 'red green blue', { topK: 1 }), [
    { score: 2 / 3, chunk: { filePath: 'z.py' } },
  ]);
  const matches = async (scope) =>
    (await db.scoped(scope, (tx) => sql`SELECT knowledge_matches('red', NULL, '', 7)`.execute(tx))).rows
      .length;
  t.strictSame(
    [
      await matches(job),
      await matches({ tenantId, workspaceId: 'other' }),
      await matches({ tenantId: 'other', workspaceId }),
    ],
    [7, 0, 0],
  );
});

t.test('a file gives the same index however it was saved', async (t) => {
  const text = SAMPLE_APP['app/src/MainActivity.kt'];
  const crlf = text.replaceAll('\n', '\r\n');
  const files = {
    'a/M.kt': text,
    'b/M.KT': `\ufeff${crlf}`,
    'c/M.kt': Buffer.from(`\ufeff${crlf}`, 'utf16le'),
    'd/M.kt': 'a\0b',
  };
  const { id, url, result } = await indexed(server, tree('saved', files));
  const found = (await search(server, id, '首页')).map(({ chunk: { snippetHash, lineRange } }) => ({
    snippetHash,
    lineRange,
  }));
  t.strictSame(found, [found[0], found[0], found[0]]);
  t.strictSame(result.errors, [{ filePath: 'd/M.kt', reason: 'binary_file' }]);
  t.hasStrict((await server.get(`${url}/audit`)).body.audit, {
    lastIngestStatus: 'partial',
    commitProvenance: 'content_only',
    blockedFileCount: 1,
  });
  t.hasStrict((await server.post(`${url}/reindex`, { pathPrefix: 'b/', maxChunks: 1 })).body.result, {
    filesProcessed: 1,
    chunksAdded: 1,
  });
  t.equal(await refusal(server.post(`${url}/reindex`, { pathPrefix: 'none' })), '400 reindex_failed');
  t.hasStrict((await server.get(url)).body.codebase, { lastIngestStatus: 'failed', chunkCount: 1 });
});

t.test('the path gate', async (t) => {
  const leak = 'def leaked(): pass';
  writeTree(outside, { 'private/a.py': leak });
  const rootPath = tree('gate', {
    'a.py': 'def kept(): pass',
    'swapped.py': 'x',
    'folder/a.py': 'x',
    'lib/a_test.py': leak,
    'secrets/a.py': leak,
    '.env.py': leak,
    'big.py': leak.padEnd(200 * 1024 + 1),
    'notes.txt': leak,
  });
  symlinkSync(join(outside, 'private/a.py'), join(rootPath, 'link.py'));
  symlinkSync(join(outside, 'private'), join(rootPath, 'linked'));
  symlinkSync(join(rootPath, 'secrets/a.py'), join(rootPath, 'inner.py'));
  const request = { rootPath, excludeGlobs: ['*_test.py'] };
  const { codebase, preview } = await succeed(server.post(`${CODEBASES}/register`, request));
  t.strictSame(
    preview.acceptedFiles.map(({ relativePath }) => relativePath),
    ['a.py', 'folder/a.py', 'swapped.py'],
  );
  t.strictSame(
    Object.fromEntries(preview.skippedFiles.map(({ relativePath, reason }) => [relativePath, reason])),
    {
      '.env.py': 'excluded',
      'inner.py': 'excluded',
      'lib/a_test.py': 'excluded',
      secrets: 'excluded',
      'big.py': 'file_too_large',
      'notes.txt': 'extension_not_allowed',
      'link.py': 'symlink_outside_root',
      linked: 'symlink_outside_root',
    },
  );

  // Between a reindex's own listing and its read, too short a time to reach through HTTP.
  const { accepted } = await listFiles(rootPath, pathRules(CODEBASE_LIMITS, request));
  rmSync(join(rootPath, 'swapped.py'));
  symlinkSync(join(outside, 'private/a.py'), join(rootPath, 'swapped.py'));
  renameSync(join(rootPath, 'folder'), join(outside, 'folder'));
  symlinkSync(join(outside, 'folder'), join(rootPath, 'folder'));
  renameSync(join(writeTree(outside, { 'new.py': 'def anew(): pass' }), 'new.py'), join(rootPath, 'a.py'));
  t.strictSame(
    await Promise.all(accepted.map((file) => readListed(rootPath, file))),
    ['changed_since_listing', 'changed_since_listing', 'unreadable'].map((reason) => ({ reason })),
  );

  const url = `${CODEBASES}/${codebase.codebaseId}`;
  t.equal((await succeed(server.post(`${url}/reindex`))).result.filesProcessed, 1);
  renameSync(rootPath, `${rootPath}-moved`);
  symlinkSync(join(outside, 'private'), rootPath);
  t.hasStrict(await server.post(`${url}/reindex`), {
    status: 400,
    body: { error: 'codebase_root_realpath_drift' },
  });
  t.hasStrict((await server.get(url)).body.codebase, {
    lastIngestStatus: 'blocked_by_security',
    chunkCount: 1,
  });
  await t.rejects(knowledge.select(user, { codebaseIds: [codebase.codebaseId] }), {
    code: 'ANALYSIS_CONTEXT_CODEBASE_ROOT_UNAVAILABLE',
  });
  t.equal(await stored('leaked'), 0);

  const reasons = {
    [rootPath]: 'root_outside_allowlist',
    [`${allowed}-not`]: 'root_outside_allowlist',
    [join(allowed, 'none')]: 'root_not_found',
  };
  for (const [rootPath, blockedReason] of Object.entries(reasons)) {
    t.hasStrict(await server.post(`${CODEBASES}/preview`, { rootPath }), {
      status: 200,
      body: { preview: { blockedReason } },
    });
    t.hasStrict(await server.post(`${CODEBASES}/register`, { rootPath }), {
      status: 400,
      body: { error: blockedReason, preview: { blocked: true } },
    });
  }
  const small = (limits) => listFiles(join(allowed, 'app'), pathRules({ ...CODEBASE_LIMITS, ...limits }));
  await t.rejects(small({ maxFiles: 4 }), { message: 'too_many_files' });
  await t.rejects(small({ maxBytes: 100 }), { message: 'total_bytes_exceeded' });
  const register = (fields) =>
    server.post(`${CODEBASES}/register`, { rootPath: join(allowed, 'app'), ...fields });
  for (const fields of [
    { kind: 'aosp' },
    { kind: 'kernel_source', vendor: 'v' },
    { pathFilters: ['a/../..'] },
    { excludeGlobs: ['*a*a*a*a*a'] },
  ])
    t.equal(await refusal(register(fields)), '400 invalid_request');
  t.equal((await register({ symbolMapPaths: ['mapping.txt'] })).status, 501);
  t.hasStrict(
    (await register({ kind: 'kernel_source', vendor: 'v', pathFilters: ['.\\native\\'] })).body.preview,
    {
      acceptedFileCount: 1,
    },
  );
});

t.test('an index tells which commit it is of', async (t) => {
  const root = tree('repository', { 'a.py': 'one\n', 'b.py': 'two\n', 'notes.txt': 'three' });
  const git = (...args) =>
    execFileSync('git', ['-C', root, '-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      encoding: 'utf8',
    });
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'First'],
  ])
    git(...args);
  const { url } = await indexed(server, root);
  t.hasStrict((await server.get(url)).body.codebase, {
    indexedRevision: git('rev-parse', 'HEAD').trim(),
    commitProvenance: 'clean_git_revision',
  });
  async function isDirtyWith(files) {
    writeTree(root, files);
    await succeed(server.post(`${url}/reindex`));
    return (await server.get(url)).body.codebase.indexedDirty;
  }
  t.equal(await isDirtyWith({ 'a.py': 'changed\n' }), true);
  t.equal(await isDirtyWith({ 'a.py': 'one\r\n', 'notes.txt': 'changed' }), false);
  rmSync(join(root, 'b.py'));
  t.equal(await isDirtyWith({}), true);
});

t.test('the folder dialog authorises one folder, once', async (t) => {
  const page = server.as({ origin: server.url });
  const PICKER = `${CODEBASES}/directory-picker`;
  const rootPath = writeTree(join(outside, '我的 app'), { 'a.py': 'def picked(): pass' });
  t.hasStrict((await server.get(PICKER)).body.capability, { available: true, provider: 'zenity' });
  t.hasStrict((await page.as({ 'x-forwarded-for': '192.0.2.1' }).get(PICKER)).body.capability, {
    available: false,
    reason: 'remote_request',
  });
  t.equal(await refusal(server.post(PICKER)), '403 DIRECTORY_PICKER_UNAVAILABLE');
  dialogWill('exit 1');
  t.strictSame((await page.post(PICKER)).body, { success: true, selected: false, cancelled: true });
  dialogWill('exit 5');
  t.equal(await refusal(page.post(PICKER)), '502 DIRECTORY_PICKER_FAILED');
  dialogWill('exec sleep 60');
  t.strictSame((await Promise.all([refusal(page.post(PICKER)), refusal(page.post(PICKER))])).sort(), [
    '408 DIRECTORY_PICKER_TIMEOUT',
    '409 DIRECTORY_PICKER_BUSY',
  ]);

  dialogWill(`echo '${rootPath}'`);
  const { directorySelectionId, ...picked } = await succeed(page.post(PICKER));
  t.hasStrict(picked, { rootPath, displayNameSuggestion: '我的 app' });
  const folder = { rootPath, directorySelectionId };
  const register = (client, fields) => client.post(`${CODEBASES}/register`, { ...folder, ...fields });
  t.equal((await page.post(`${CODEBASES}/preview`, folder)).body.preview.acceptedFileCount, 1);
  t.equal(await refusal(register(server)), '403 DIRECTORY_PICKER_UNAVAILABLE');
  t.equal(await refusal(register(page, { rootPath: outside })), '400 DIRECTORY_SELECTION_PATH_MISMATCH');
  t.equal(
    await refusal(register(page.as({ 'x-workspace-id': 'other' }))),
    '403 DIRECTORY_SELECTION_SCOPE_MISMATCH',
  );
  const clock = t.capture(Date, 'now', () => picked.expiresAt);
  t.equal(await refusal(register(page)), '400 DIRECTORY_SELECTION_EXPIRED');
  clock.restore();

  const [won, lost] = (await Promise.all([register(page), register(page)])).sort(
    (a, b) => a.status - b.status,
  );
  t.equal(await refusal(lost), '400 DIRECTORY_SELECTION_NOT_FOUND');
  const url = `${CODEBASES}/${won.body.codebase.codebaseId}`;
  t.equal((await succeed(server.post(`${url}/reindex`))).result.chunksAdded, 1);
  t.equal((await server.get(`${url}/audit`)).body.audit.rootAuthorization, 'native_picker');
  t.notMatch(JSON.stringify((await server.get(CODEBASES)).body), /tracehound-sources/);
  for (let pending = 0; pending < 8; pending++) await succeed(page.post(PICKER));
  t.equal(await refusal(page.post(PICKER)), '429 DIRECTORY_SELECTION_LIMIT_REACHED');
});

t.test('the wiki', async (t) => {
  const verified = (title, body, fields) => article({ title, status: 'verified', ...fields }, body);
  const prose = `主线程等待磁盘会拖慢冷启动。${MARKER}`;
  const rootPath = tree('wikis/internals', {
    'src/SUMMARY.md': prose,
    'src/a-draft.md': verified('Copy', `  ${prose}`, { status: 'draft' }),
    'src/性能/一.md': `\ufeff${verified('冷启动', prose, { last_verified: '2025-03-01' }).replaceAll('\n', '\r\n')}`,
    'src/b.md': verified('Heap growth', 'A long paragraph. '.repeat(150), {
      status: 'Finalized',
      tags: ['memory'],
    }),
    'src/c.md': verified('Zygote', 'It forks.', { status: 'draft' }),
    'src/d.md': verified('Camera', 'It streams.', { status: 'draft' }),
    'src/e.md': verified('Baking bread', 'Knead.', { status: 'draft' }),
    'src/f.md': verified('Binder', 'Old.', { status: 'deprecated' }),
    'src/g.md': verified('Binder', 'Unsure.', { confidence: 'total' }),
    'src/h.md': 'No front matter.',
  });
  const { preview } = await succeed(server.post(`${WIKIS}/preview`, { rootPath }));
  t.match(preview, {
    acceptedFileCount: 10,
    totalArticles: 9,
    metadataErrorCount: 2,
    statusCounts: { draft: 4 },
    revision: /^content-[\da-f]{40}$/,
  });
  t.equal(await refusal(server.post(`${WIKIS}/preview`, { rootPath: allowed })), '400 source_root_blocked');
  for (const flags of [
    { sendToProvider: true },
    { rightsAcknowledged: false, sendToProvider: true },
    { rightsAcknowledged: true },
  ])
    t.equal((await server.post(`${WIKIS}/sources`, { rootPath, ...flags })).status, 400);

  const { id, url, result } = await indexedWiki(server, rootPath, false);
  t.hasStrict(result, { indexedArticleCount: 2, indexedChunkCount: 3 });
  const { audit } = await succeed(server.get(`${url}/audit`));
  t.hasStrict(audit.report.rows, [
    { disposition: 'duplicate_or_superseded', duplicateOf: 'src/性能/一.md' },
    { disposition: 'candidate_skill_match', retrievalEligible: true },
    ...[
      'explanation_only',
      'deferred_missing_schema_or_fixture',
      'non_perfetto',
      'duplicate_or_superseded',
    ].map((disposition) => ({ disposition })),
    { disposition: 'metadata_error', reason: "The front matter's confidence is missing or not valid." },
    { disposition: 'metadata_error' },
    { disposition: 'validated_trace_skill', title: '冷启动' },
  ]);
  t.notMatch(JSON.stringify([audit, preview]), MARKER);

  const selection = { codeAwareMode: 'off', knowledgeSourceIds: [id] };
  const unavailable = () =>
    t.rejects(knowledge.select(user, selection), { code: 'ANALYSIS_CONTEXT_SOURCE_UNAVAILABLE' });
  await unavailable();
  t.hasStrict(await indexedWiki(server, `${rootPath}/`), {
    id,
    result: { cleanup: { status: 'completed', removedChunkCount: 3 } },
  });
  const sources = await sourcesFor(selection);
  const read = (query = '等待磁盘') => sources.search(query, { kind: 'wiki' });
  const [passage, ...others] = await read();
  t.hasStrict(
    [passage, others.length],
    [{ text: prose, title: '冷启动', line: 6, score: 1, license: 'CC-BY-NC-SA-4.0' }, 0],
  );
  t.strictSame([(await read('盘')).length, (await read('盘磁')).length], [1, 0]);
  renameSync(join(rootPath, 'src'), join(rootPath, 'unmounted'));
  t.equal(await refusal(server.post(`${url}/reindex`)), '400 reindex_failed');
  t.strictSame(await read(), [passage], 'an empty folder does not replace the index');
  const chunk = `/api/rag/chunks/${passage.chunkId}`;
  for (const reply of [
    server.get(chunk),
    server.delete(chunk),
    server.post('/api/rag/search', { query: '磁盘', codebaseIds: [id] }),
  ])
    t.equal((await reply).status, 404);

  await succeed(server.patch(`${url}/consent`, { sendToProvider: false }));
  t.strictSame(await read(), []);
  await succeed(server.patch(`${url}/consent`, { sendToProvider: true }));
  t.equal((await succeed(server.delete(`${url}/index`))).removedChunkCount, 3);
  t.strictSame([await read(), await stored('磁盘')], [[], 0]);
  await unavailable();
  t.hasStrict((await server.get(`${WIKIS}/sources`)).body.sources, [
    { sourceId: id, indexGeneration: 2, dirty: true },
  ]);
});
