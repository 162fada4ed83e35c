import { finished, type Readable } from 'node:stream';
import { create as contentDisposition } from 'content-disposition';
import type { FastifyReply } from 'fastify';
import parseRange from 'range-parser';
import { flameScript } from '../services/analysis/html/flame-script.js';
import type { ByteRange } from '../services/platform/blobs/store.js';
import { CodedError } from '../services/platform/errors.js';

const UNSATISFIABLE = -1;

export interface Bytes {
  sizeBytes: number;
  sha256: string;
  read(range?: ByteRange): Promise<Readable>;
}

/** Several ranges, or a malformed one, get the whole file, as RFC 9110 allows. */
export async function sendBytes(
  reply: FastifyReply,
  file: Bytes,
  headers: Record<string, string>,
): Promise<FastifyReply> {
  const etag = `"${file.sha256}"`;
  const { range: wanted, 'if-range': ifRange = etag } = reply.request.headers;
  const ranges =
    wanted?.startsWith('bytes=') && ifRange === etag
      ? parseRange(file.sizeBytes, wanted, { combine: true })
      : [];
  if (ranges === UNSATISFIABLE) {
    reply.header('content-range', `bytes */${file.sizeBytes}`);
    throw new CodedError(
      'range_not_satisfiable',
      `The range lies outside the file's ${file.sizeBytes} bytes.`,
    );
  }
  const range = Array.isArray(ranges) && ranges.length === 1 ? ranges[0] : undefined;
  const content = await file.read(range);
  // However the reply ends, even before it has begun, the file is closed.
  finished(reply.raw, () => content.destroy());
  if (range) reply.code(206).header('content-range', `bytes ${range.start}-${range.end}/${file.sizeBytes}`);
  return reply
    .headers({
      etag,
      'accept-ranges': 'bytes',
      'content-length': range ? range.end - range.start + 1 : file.sizeBytes,
      ...headers,
    })
    .send(content);
}

export const sendDownload = (
  reply: FastifyReply,
  file: Bytes & { filename: string },
): Promise<FastifyReply> =>
  sendBytes(reply, file, {
    'content-type': 'application/octet-stream',
    'content-disposition': contentDisposition(file.filename),
  });

const TEXT_TYPES: Record<string, string> = {
  html: 'text/html',
  csv: 'text/csv',
  json: 'application/json',
  js: 'text/javascript',
  md: 'text/markdown',
  xml: 'application/xml',
};

/** Sends a text file of our own making to be shown, with the type of its name. */
export const sendFile = (reply: FastifyReply, file: Bytes, name: string): Promise<FastifyReply> =>
  sendBytes(reply, file, {
    'content-type': `${TEXT_TYPES[name.split('.').at(-1) ?? ''] ?? 'text/plain'}; charset=utf-8`,
  });

/** Sends a page to be shown or, given a name, any text to be saved under it. */
export function sendText(reply: FastifyReply, content: string | Readable, filename?: string): FastifyReply {
  if (filename) reply.header('content-disposition', contentDisposition(filename));
  return reply
    .type(`${TEXT_TYPES[filename?.split('.').at(-1) ?? 'html']}; charset=utf-8`)
    .headers({ 'cache-control': 'no-store', 'content-security-policy': flameScript().policy })
    .send(typeof content === 'string' ? Buffer.from(content) : content);
}
