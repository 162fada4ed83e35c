// The benchmark shares the machine with the server, so its client is kept far lighter than fetch and FormData.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';

const BOUNDARY = 'tracehound-benchmark-boundary';

export function benchClient(url, headers) {
  async function post(path, type, parts) {
    const length = parts.reduce((total, part) => total + Buffer.byteLength(part), 0);
    const sent = request(url + path, {
      method: 'POST',
      headers: { ...headers, 'content-type': type, 'content-length': length },
    });
    for (const part of parts) sent.write(part);
    const body = await json((await once(sent.end(), 'response'))[0]);
    assert(body.success, JSON.stringify(body.error ?? body.diagnostics));
    return body;
  }
  const head = `--${BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="trace"\r\n\r\n`;
  const client = {
    post: (path, body) => post(path, 'application/json', [JSON.stringify(body)]),
    upload: async (content) =>
      (
        await post('/api/traces/upload', `multipart/form-data; boundary=${BOUNDARY}`, [
          head,
          content,
          `\r\n--${BOUNDARY}--`,
        ])
      ).trace.id,
    run: (skillId, traceId) => client.post(`/api/skills/execute/${skillId}`, { traceId }),
  };
  return client;
}
