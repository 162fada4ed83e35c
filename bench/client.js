// The benchmark shares the machine with the server, so its client is kept far lighter than fetch and FormData.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';

const BOUNDARY = 'tracehound-benchmark-boundary';

export function benchClient(url, headers) {
  async function post(path, type, parts, beforeTheEnd) {
    const length = parts.reduce((total, part) => total + Buffer.byteLength(part), 0);
    const sent = request(url + path, {
      method: 'POST',
      headers: { ...headers, 'content-type': type, 'content-length': length },
    });
    const replied = once(sent, 'response');
    for (const part of parts.slice(0, -1)) sent.write(part);
    if (beforeTheEnd) await new Promise((resolve) => sent.write('', resolve)).then(beforeTheEnd);
    sent.end(parts.at(-1));
    const body = await json((await replied)[0]);
    assert(body.success, JSON.stringify(body.error ?? body.diagnostics));
    return body;
  }
  const head = `--${BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="trace"\r\n\r\n`;
  const client = {
    post: (path, body) => post(path, 'application/json', [JSON.stringify(body)]),
    upload: async (content, beforeTheEnd) =>
      (
        await post(
          '/api/traces/upload',
          `multipart/form-data; boundary=${BOUNDARY}`,
          [head, content, `\r\n--${BOUNDARY}--`],
          beforeTheEnd,
        )
      ).trace.id,
    run: (skillId, traceId) => client.post(`/api/skills/execute/${skillId}`, { traceId }),
  };
  return client;
}
