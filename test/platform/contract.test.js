import { failureReplies } from '../../dist/plugins/contract/failures.js';
import { problemsIn } from '../../scripts/contract-rules.js';
import {
  checkAgainst,
  checkAgainstContract,
  checkEvent,
  codesOf,
  contract,
  operations,
} from '../support/contract.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { operatorOf } from '../support/teams.js';

const GATES = '/api/workspaces/w/gates';
const operationWith = (id) => operations.find(({ operationId }) => operationId === id);
const withBodies = operations.filter(({ requestBody, deprecated }) => requestBody && !deprecated);

t.test('the lint refuses what a generated client or /docs could not use', async (t) => {
  t.strictSame(problemsIn(contract), []);
  const post = {
    operationId: 'careless',
    tags: ['Unlisted'],
    requestBody: { content: { 'application/json': { schema: { type: ['object', 'null'] } } } },
    responses: { 200: { content: { 'text/event-stream': {} } } },
  };
  const schemas = {
    Open: { type: 'object', additionalProperties: true, examples: [{ type: 'object' }] },
    Defaulted: { type: 'object', properties: { limit: { default: 5 }, example: { type: 'object' } } },
  };
  const problems = problemsIn({ tags: contract.tags, paths: { '/x': { post } }, components: { schemas } });
  t.equal(problems.length, 6);
  t.match(problems, [
    /post needs one of the tags/,
    /json has no `example`/,
    /schema is a bare object/,
    /event-stream has no `schema`/,
    /Defaulted has an optional field with a `default`/,
    /example is a bare object/,
  ]);
});

t.test('an operation lists its own codes and those of its kind, by status', async (t) => {
  const statusesOf = (id) => Object.keys(operationWith(id).responses).join(' ');
  t.equal(statusesOf('getHealth'), '200 500');
  t.equal(statusesOf('getGate'), '200 400 401 403 404 429 500 503');
  t.strictSame(codesOf(operationWith('getGate'), 404), ['gate_not_found', 'workspace_not_found']);
  t.strictSame(codesOf(operationWith('createGate'), 423), ['TENANT_TOMBSTONED']);
  t.strictSame(
    codesOf(operationWith('cancelGate'), 423),
    [],
    'a tenant that is being deleted can still cancel',
  );
  t.strictSame(codesOf(operationWith('openMcpStream'), 405), ['invalid_request']);
  t.throws(() => failureReplies('GET', '/x', { 'x-errors': ['gate_not_fund'] }, {}), /names gate_not_fund/);
});

t.test("the tests' client fails on a code or an event that the operation does not list", async (t) => {
  const check = (status, code) => () =>
    checkAgainstContract('GET', `${GATES}/g`, status, { success: false, code, error: '', requestId: 'r' });
  t.doesNotThrow(check(404, 'gate_not_found'));
  t.throws(check(404, 'build_not_found'), /getGate lack 404 build_not_found/);
  t.throws(check(400, 'gate_not_found'), /getGate lack 400 gate_not_found/);
  const read = (event, data) => () => checkEvent(`${GATES}/g/stream`, { event, data });
  t.doesNotThrow(read('gate_decided', { runId: 'g', verdict: 'pass', summary: '' }));
  t.throws(
    read('gate_decided', { runId: 'g', verdict: 'maybe', summary: '' }),
    /verdict must be equal to one of/,
  );
  t.throws(read('trace_finished', {}), /no event trace_finished/);
});

t.test('/docs begins with what an integrator does first', async (t) => {
  const names = contract.tags.map(({ name }) => name);
  t.strictSame(names.slice(0, 4), ['API keys', 'Traces', 'Skills', 'Batches']);
  t.equal(names.at(-1), 'Legacy paths');
  t.strictSame(
    names.toSorted(),
    [...new Set(operations.flatMap(({ tags }) => tags))].sort(),
    'none is empty',
  );
});

t.test("each body's example fits its schema, and a server finds no fault in its form", async (t) => {
  const operator = operatorOf(await teamServer(), 'example-corp').as({
    accept: 'application/json, text/event-stream',
    'x-agentprov-export': '1',
  });
  for (const { operationId, method, path, requestBody } of withBodies) {
    const [[type, { schema, example }]] = Object.entries(requestBody.content);
    checkAgainst(schema, example, `The example of ${operationId}`);
    if (type !== 'application/json') continue;
    // The ids and folders that an example names do not exist here.
    const { status, body } = await operator.request(method, path.replaceAll(/{\w+}/g, 'example'), {
      json: example,
    });
    const isAccepted = ![400, 422, 423, 500].includes(status) || body.code === 'source_root_blocked';
    t.ok(isAccepted, `${operationId}: ${status} ${body.error}`);
    if (operationId === 'createTombstone') await operator.delete('/api/tenant/tombstone');
  }
});
