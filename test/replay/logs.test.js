// Importing coding agents' logs, and what exclusion does to their records.
import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { readData, realData } from '../support/real-data.js';
import {
  answer,
  claudeLog,
  exportRun,
  importRun,
  listRecords,
  REPLAY,
  say,
  sha256,
  stringsIn,
  tryImport,
  tryPreview,
  use,
  windowsOf,
} from '../support/replay.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';

const server = await localServer();
const realLog = (name) => readData(`agent-logs/${name}.jsonl`);
const countOf = (records, wanted) =>
  records.filter((record) => Object.entries(wanted).every(([name, value]) => record[name] === value)).length;
const selectionIn = ({ files }) => JSON.parse(files['record-selection.json']).records;

t.test('the real Claude Code session and its sub-agent', realData, async (t) => {
  const { body } = await tryImport(server, realLog('claude-session'));
  t.hasStrict(body, {
    run: { sessions: [{ harness: 'claude', session_id: '7f2abd2d-7cfc-4447-9ddd-3ca8d14e02e9' }] },
    logs: [{ status: 'ok', unknown_lines: 0, redactions: 0 }],
  });
  const records = await listRecords(server, body.run.id);
  // The file has 5 prompts, 6 thoughts, 3 replies and 4 tool calls, of which one failed.
  t.strictSame(
    ['user', 'reasoning', 'assistant'].map((label) => countOf(records, { kind: 'message', label })),
    [5, 6, 3],
  );
  t.strictSame(
    ['proposed', 'returned', 'error'].map((status) => countOf(records, { status })),
    [4, 3, 1],
  );
  for (const { invocation, label } of records.filter(({ kind }) => kind === 'tool_call'))
    t.equal(countOf(records, { kind: 'tool_result', invocation, label }), 1);

  t.hasStrict((await tryImport(server, realLog('claude-session'))).body, { run: body.run, added_records: 0 });
  t.strictSame(
    await listRecords(server, body.run.id, { limit: 7 }),
    records,
    'again adds nothing, and pages join up',
  );
  t.equal(await importRun(server, realLog('claude-subagent')), body.run.id);
  t.equal((await listRecords(server, body.run.id, { category: 'messages' })).length, 16);
});

t.test('the real Codex session', realData, async (t) => {
  const { body } = await tryImport(server, realLog('codex-session'));
  // Two `ghost_snapshot` lines are unknown, and 14 that count tokens give no record.
  t.hasStrict(body, {
    added_records: 55 - 2 - 14,
    logs: [{ harness: 'codex', status: 'partial', unknown_lines: 2 }],
  });
  const records = await listRecords(server, body.run.id);
  t.strictSame(
    ['messages', 'tools', 'configuration'].map((category) => countOf(records, { category })),
    [21, 10, 8],
  );
  t.equal(countOf(records, { status: 'error' }), 0, 'plain output is not interpreted');
});

t.test('logs with many kinds of line are read as far as they are known', realData, async (t) => {
  const { body } = await tryImport(
    server,
    ...['claude-record-types', 'codex-record-types', 'codex-subagent'].map(realLog),
  );
  t.hasStrict(body.logs, [
    { harness: 'claude', status: 'partial', unreadable_lines: 0 },
    { harness: 'codex', status: 'partial', unreadable_lines: 0 },
    { harness: 'codex' },
  ]);
  t.equal((await exportRun(server, body.run.id)).kept.length, body.added_records);
});

t.test('a log as it is really saved gives the same records', async (t) => {
  const log = claudeLog([say('Größe 大小'), use('a', { command: 'ls' }), answer('a', 'ok')]);
  const run = await importRun(server, log);
  const forms = {
    'CRLF and a BOM': `\uFEFF${log.replaceAll('\n', '\r\n')}`,
    'UTF-16': Buffer.from(`\uFEFF${log}`, 'utf16le'),
    'blank lines and NULs': log.replaceAll('\n', '\n\n\0\0'),
    'all on one line': log.replaceAll('\n', ''),
    gzip: gzipSync(log),
  };
  for (const [name, content] of Object.entries(forms))
    t.hasStrict(
      (await tryImport(server, content)).body,
      { run: { id: run }, added_records: 0, logs: [{ records: 3, status: 'ok' }] },
      name,
    );
  t.hasStrict((await tryImport(server, `${log}{"type":"novel"}\n{"type":"us`)).body.logs, [
    { records: 3, unknown_lines: 1, unreadable_lines: 1 },
  ]);
});

t.test('what is not a log is refused, with all that came with it', async (t) => {
  const good = claudeLog([say('Hello')]);
  for (const content of ['', 'Hello', '{"a":1}', gzipSync(good).subarray(0, 30)])
    t.hasStrict(await tryImport(server, good, content), {
      status: 422,
      body: { code: 'unreadable_agent_log' },
    });
  t.hasStrict(await tryImport(server, gzipSync(Buffer.alloc(129 << 20, ' '))), {
    status: 413,
    body: { code: 'agent_log_too_large' },
  });
  t.equal((await tryImport(server, good)).body.added_records, 1);
  t.equal((await server.get(`${REPLAY}/runs/absent/records`)).status, 404);
});

t.test('a block with no text is named, and an empty text stays empty', async (t) => {
  const log = claudeLog([say([{ type: 'image' }]), say([{ type: 'text', text: '' }]), say('')]);
  t.strictSame(
    (await listRecords(server, await importRun(server, log))).map(({ excerpt }) => excerpt),
    ['[image]', '', ''],
  );
});

t.test('hook logs, and the failures of Codex', async (t) => {
  const lines = (all) => all.map((line) => JSON.stringify(line)).join('\n');
  const hook = (hook_event_name, fields) => ({
    hook_event_name,
    session_id: 'hooked',
    tool_use_id: 'a',
    tool_name: 'Bash',
    ...fields,
  });
  const output = (exit_code) => ({
    type: 'response_item',
    payload: {
      type: 'function_call_output',
      call_id: `exit-${exit_code}`,
      output: JSON.stringify({ metadata: { exit_code } }),
    },
  });
  const run = await importRun(
    server,
    lines([
      hook('SessionStart'),
      hook('PreToolUse', { tool_input: {} }),
      hook('PermissionRequest'),
      hook('PostToolUseFailure', { error: 'no' }),
    ]),
    lines([{ type: 'session_meta', payload: { id: 'exits' } }, output(0), output(2)]),
  );
  t.strictSame(
    (await listRecords(server, run)).map(({ kind, status }) => status ?? kind),
    ['session', 'proposed', 'approval', 'error', 'configuration', 'returned', 'error'],
  );
});

t.test('secrets are redacted before anything is hashed', async (t) => {
  const key = `sk-ant-${'a1'.repeat(20)}`;
  const log = claudeLog([say(`Use ${key} now`), use('a', { env: { API_KEY: 'hunter2hunter2' } })]);
  const { kept } = await exportRun(server, await importRun(server, log.replace('sk-', '\\u0073k-')));
  t.hasStrict(kept[0], {
    body: 'Use [REDACTED] now',
    body_ref: `sha256:${sha256('Use [REDACTED] now')}`,
    redacted: true,
  });
  t.strictSame(
    kept.map(({ raw_ref }) => raw_ref),
    kept.map(({ raw }) => `sha256:${sha256(raw)}`),
  );
  t.notMatch(JSON.stringify(kept), /a1a1|hunter2/);
});

t.test('revisions, linked records and shared lines go with an excluded record', async (t) => {
  const run = await importRun(
    server,
    claudeLog(
      [
        say('First draft', 'user', { uuid: 'edited' }),
        say('Second draft', 'user', { uuid: 'edited' }),
        say(
          [{ type: 'text', text: 'Let me look' }, ...use('a', { command: 'cat plans' }).message.content],
          'assistant',
        ),
        answer('a', 'The plans'),
        say('The plans', 'assistant'),
        say('Elsewhere', 'user', { sessionId: 'other' }),
      ],
      'linked',
    ),
  );
  const [first, second, looking, call, result, echo, elsewhere] = (await listRecords(server, run)).map(
    ({ id }) => id,
  );
  t.hasStrict((await exportRun(server, run)).inventory.contents, {
    sessions: 2,
    context_entries: 7,
    latest_context_entries: 6,
    context_body_refs: 6,
    context_raw_refs: 6,
    indexed_sources: { messages: 4, tools: 2 },
  });

  const session = { scope: 'session', harness: 'claude', session_id: 'linked' };
  const exported = await exportRun(server, run, { ...session, exclude_records: [second, result, second] });
  t.strictSame(
    Object.fromEntries(
      selectionIn(exported).map(({ id, reason, related_record }) => [
        id,
        [reason, related_record].filter(Boolean),
      ]),
    ),
    {
      [first]: ['linked_record_excluded', second],
      [second]: ['excluded_record'],
      [looking]: [],
      [call]: ['linked_record_excluded', result],
      [result]: ['excluded_record'],
      [echo]: [],
      [elsewhere]: ['outside_scope'],
    },
  );
  t.hasStrict(exported.kept, [
    { body: 'Let me look', raw: undefined, raw_withheld: 'shared_raw_record_excluded' },
    { body: 'The plans' },
  ]);
  t.notMatch(JSON.stringify(exported.records), /draft|cat plans|Elsewhere/);
  t.hasStrict(exported.inventory.selection_summary, {
    included_records: 2,
    excluded_records: 5,
    warning_count: 1,
    selection: { exclude_records: [second, result].sort() },
    warnings: [{ content_sha256: sha256('The plans'), included_records: [echo], excluded_records: [result] }],
  });
  t.equal((await tryPreview(server, run, { ...session, exclude_records: [elsewhere] })).status, 400);
});

t.test('a quotation is reported from 32 characters, to the sender alone', async (t) => {
  const secret = 'The "merger" closes on\nFriday at ten, in room 4.';
  const quoting = [use('a', { text: `>${secret.slice(2, 34)}<` }), say(`>${secret.slice(2, 33)}<`)];
  const run = await importRun(server, claudeLog([say(secret), ...quoting]));
  const [source, quoter] = (await listRecords(server, run)).map(({ id }) => id);
  const { preview, files } = await exportRun(server, run, { exclude_records: [source] });
  t.strictSame(preview.quoted_passages, [
    { text: secret.slice(2, 34), length: 32, excluded_records: [source], included_records: [quoter] },
  ]);
  t.notMatch(files['export-inventory.json'] + files['record-selection.json'], /merger/);
});

t.test('no excluded passage is in any file unless the preview reported it', async (t) => {
  const unit = fc.constantFrom(...'abcdefghijklmnop "\\\n\t<&\0é大😀');
  const place = fc.nat(100);
  const piece = fc.record({ text: place, start: fc.nat(15), length: fc.integer({ min: 25, max: 80 }) });
  const block = fc.record({
    kind: fc.constantFrom('text', 'call', 'nested', 'result'),
    call: fc.nat(3),
    pieces: fc.array(piece, { minLength: 1, maxLength: 2 }),
  });
  const line = fc.record({
    uuid: fc.nat(12),
    session: fc.constantFrom(0, 0, 1),
    blocks: fc.array(block, { minLength: 1, maxLength: 3 }),
  });
  const scenario = fc.record({
    texts: fc.array(fc.array(unit, { minLength: 60, maxLength: 90 }), {
      minLength: 3,
      maxLength: 30,
      size: 'max',
    }),
    lines: fc.array(line, { minLength: 3, maxLength: 10 }),
    picks: fc.array(place, { minLength: 1, maxLength: 3 }),
    categories: fc.constantFrom([], [], [], ['tools'], ['messages']),
    isSession: fc.boolean(),
  });
  const seen = { runs: 0, reported: 0, absent: 0 };

  async function holds({ texts, lines, picks, categories, isSession }) {
    const name = `random-${seen.runs++}`;
    // What each record says, in the order in which the log gives them: a line's text, then its calls and results.
    const written = [];
    const log = lines.map(({ uuid, session, blocks }) => {
      const filled = blocks.map(({ kind, call, pieces }) => {
        const text = pieces
          .map(({ text, start, length }) => texts[text % texts.length].slice(start, start + length).join(''))
          .join('');
        const [content] = {
          text: [{ type: 'text', text }],
          call: use(`c${call}`, { text }).message.content,
          nested: use(`c${call}`, { json: JSON.stringify({ text }) }).message.content,
          result: answer(`c${call}`, text).message.content,
        }[kind];
        return { kind, text, content };
      });
      const prose = filled.filter(({ kind }) => kind === 'text').map(({ text }) => text);
      const bodies = [
        ...(prose.length > 0 ? [prose] : []),
        ...filled.filter(({ kind }) => kind !== 'text').map(({ text }) => [text]),
      ];
      written.push(...bodies.map((said) => ({ said, session })));
      return say(
        filled.map(({ content }) => content),
        'user',
        { uuid: `u${uuid}`, sessionId: `${name}-${session}` },
      );
    });
    const run = await importRun(server, claudeLog(log));
    const listed = await listRecords(server, run);
    const session_id = listed[0].session_id;
    // An import is stored session by session.
    const inOrder = written.toSorted(
      (a, b) => Number(a.session !== written[0].session) - Number(b.session !== written[0].session),
    );
    const inScope = listed.filter((record) => !isSession || record.session_id === session_id);
    const exclude_records = picks.map((pick) => inScope[pick % inScope.length].id);
    const scope = isSession && { scope: 'session', harness: 'claude', session_id };
    const { preview, files, records, kept } = await exportRun(server, run, {
      ...scope,
      exclude_records,
      exclude_categories: categories,
    });

    const keptIds = new Set(kept.map(({ id }) => id));
    const isWrong = ({ id, category }) =>
      keptIds.has(id) && (exclude_records.includes(id) || categories.includes(category));
    if (listed.length !== written.length || listed.some(isWrong)) return false;
    const decoded = [
      ...Object.values(files).flatMap((content) => stringsIn(content.toString())),
      ...stringsIn(records),
    ].join('\u0001');
    const excluded = inOrder
      .filter((_, index) => !keptIds.has(listed[index].id))
      .flatMap(({ said }) => said.flatMap(windowsOf));
    const told = preview.quoted_passages.flatMap(({ text }) => stringsIn(text)).join('\u0001');
    for (const passage of excluded) {
      const isPresent = decoded.includes(passage);
      seen[isPresent ? 'reported' : 'absent']++;
      if (isPresent) assert(told.includes(passage), `${JSON.stringify(passage)} is not reported`);
      // The quotes of the JSON around a quotation may count towards its length.
      else if (told.includes(passage))
        assert(decoded.includes(passage.slice(2, -2)), `${JSON.stringify(passage)} is a false alarm`);
    }
  }

  await fc.assert(fc.asyncProperty(scenario, holds), {
    seed: 8,
    numRuns: Number(process.env.TEST_REPLAY_RUNS ?? 50),
    endOnFailure: true,
  });
  t.ok(seen.reported > 200 && seen.absent > 200, `both cases occurred: ${JSON.stringify(seen)}`);
});
