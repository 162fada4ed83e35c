// Offers a local trace to this machine's browser, which hands it to Perfetto's UI.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';
import openBrowser from 'open';
import type { Spot } from '../schemas/generated/skills.js';
import { startAnalysis } from '../services/analysis/analysis.js';
import type { Session } from '../services/analysis/engine/session.js';
import { inlineScript } from '../services/analysis/html/flame-script.js';
import { html } from '../services/analysis/html/html.js';
import { page } from '../services/analysis/html/page.js';
import { loadConfig } from '../services/platform/config.js';
import { CodedError } from '../services/platform/errors.js';
import {
  deepLink,
  describeLink,
  frameSpot,
  handOver,
  type DeepLink,
} from '../services/viewers/core/index.js';
import { localTrace } from './local-trace.js';
import { plain } from './terminal.js';

export interface OpenOptions extends Partial<Spot> {
  frame?: number;
  browser: boolean;
}

async function spotNamed(session: Session, { ts, dur, frame }: OpenOptions): Promise<Spot | undefined> {
  if (frame !== undefined) return frameSpot(session, frame);
  if (ts === undefined && dur !== undefined) throw new CodedError('invalid_request', '--dur needs --ts.');
  return ts === undefined ? undefined : { ts, dur };
}

async function locate(path: string, options: OpenOptions): Promise<DeepLink & { filename: string }> {
  const config = loadConfig();
  const analysis = await startAnalysis(config.engine);
  try {
    const trace = await localTrace(analysis, path);
    const link = await analysis.engine.withTrace(trace, {}, async (session) =>
      deepLink(session, config.perfettoUiUrl, await spotNamed(session, options)),
    );
    return { ...link, filename: trace.filename };
  } finally {
    await analysis.engine.close();
  }
}

/** Ends once the browser has fetched the trace. */
export async function open(path: string, options: OpenOptions): Promise<void> {
  const { filename, ...link } = await locate(path, options);
  // Other users of this machine, and other sites in the browser, can reach the port but cannot guess the path.
  const home = `/${randomUUID()}/`;
  const markup = page(
    `${filename} in Perfetto`,
    [html`<h1>${filename}</h1>`, handOver(link, { file: 'trace', filename })],
    inlineScript('console/scripts/perfetto.js', "connect-src 'self'"),
  );
  const server = createServer(({ url }, response) => {
    if (url === home) response.setHeader('content-type', 'text/html; charset=utf-8').end(markup);
    else if (url !== `${home}trace`) response.writeHead(404).end();
    else {
      pipeline(createReadStream(path), response.setHeader('connection', 'close')).then(
        () => server.close().closeAllConnections(),
        () => console.error('tracehound: The trace was not sent whole. Press the button again.'),
      );
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${home}`;
  console.log(`${plain(describeLink(link))}\nPress "Open in Perfetto" at ${url}`);
  // Without a browser to start, the address above still serves.
  if (options.browser) (await openBrowser(url)).on('error', () => undefined);
  await once(server, 'close');
}
