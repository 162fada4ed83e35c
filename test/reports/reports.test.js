import { BATCHES, fullyDrawnAfter, runBatch, uploadAll } from '../support/runs.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';

const server = await localServer();
const batch = await runBatch(server, await uploadAll(server, [fullyDrawnAfter(200)]));

t.test('reports on both paths', async (t) => {
  const { reportId, reportUrl } = batch.report;
  const [current, legacy] = await Promise.all([
    server.get(reportUrl),
    server.get(`/api/reports/${reportId}/export`),
  ]);
  t.strictSame(legacy.body, current.body);
  t.match(Object.fromEntries(current.headers), {
    'content-type': /^text\/html/,
    'cache-control': 'no-store',
    'content-security-policy': /default-src 'none'/,
  });
  t.match(Object.fromEntries(legacy.headers), {
    deprecation: 'true',
    'content-disposition': `smartperfetto-${reportId}.html`,
  });
  t.equal((await server.delete(`/api/workspaces/other/reports/${reportId}`)).status, 404);
  t.strictSame((await server.delete(reportUrl)).body, { success: true });
  t.hasStrict(await server.get(reportUrl), { status: 404, body: { code: 'report_not_found' } });
  const page = await server.get(reportUrl, { headers: { accept: 'text/html' } });
  t.strictSame([page.status, page.body.includes('<h1>Report not found')], [404, true]);
  t.notOk((await server.get(`${BATCHES}/${batch.id}`)).body.run.report);
});
