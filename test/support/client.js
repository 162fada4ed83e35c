import assert from 'node:assert/strict';
import { checkAgainstContract } from './contract.js';

export function formWith(content, filename = 'trace.pftrace', field = 'file') {
  const form = new FormData();
  form.append(field, new Blob([content]), filename);
  return form;
}

/** A client that checks every JSON reply against the contract. */
export function clientFor(url, defaultHeaders = {}) {
  async function request(method, path, { json, headers, ...options } = {}) {
    const response = await fetch(url + path, {
      method,
      headers: {
        ...(json !== undefined && { 'content-type': 'application/json' }),
        ...defaultHeaders,
        ...headers,
      },
      body: json === undefined ? undefined : JSON.stringify(json),
      ...options,
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = response.headers.get('content-type')?.startsWith('application/json');
    const body = isJson ? JSON.parse(bytes.toString()) : bytes;
    if (isJson) checkAgainstContract(method, new URL(url + path).pathname, response.status, body);
    return { status: response.status, headers: response.headers, body };
  }

  const expectOk = ({ status, body }) => {
    assert.equal(status, 200, JSON.stringify(body));
    return body;
  };

  const client = {
    url,
    headers: defaultHeaders,
    request,
    as: (headers) => clientFor(url, { ...defaultHeaders, ...headers }),
    get: (path, options) => request('GET', path, options),
    delete: (path, options) => request('DELETE', path, options),
    put: (path, json) => request('PUT', path, { json }),
    patch: (path, json) => request('PATCH', path, { json }),
    post: (path, json, options) => request('POST', path, { json, ...options }),
    tryUpload: (content, filename) =>
      request('POST', '/api/traces/upload', { body: formWith(content, filename) }),
    upload: async (content, filename) => expectOk(await client.tryUpload(content, filename)).trace,
    sql: (traceId, sql, options) => client.post('/api/perfetto-sql/sql', { traceId, sql }, options),
    rows: async (traceId, sql) => expectOk(await client.sql(traceId, sql)).rows,
    tryRun: (skillId, traceId, params) => client.post(`/api/skills/execute/${skillId}`, { traceId, params }),
    run: async (skillId, traceId, params) => expectOk(await client.tryRun(skillId, traceId, params)),
    /** Uploads a trace and runs a Skill on it, which must succeed. */
    async analyse(skillId, content, params) {
      const run = await client.run(skillId, (await client.upload(content)).id, params);
      assert(run.success, JSON.stringify(run.diagnostics));
      return run;
    },
  };
  return client;
}

export const rowsOf = (run, step) => run.sections[step].data;
export const metricOf = (run, key) => run.metrics.find((metric) => metric.key === key);
export const findingOf = (run, id) => run.diagnostics.find((diagnostic) => diagnostic.id === id);
