import multipart, { type Multipart, type MultipartFile } from '@fastify/multipart';
import type { FastifyPluginAsync, FastifyRequest } from 'fastify';
import fp from 'fastify-plugin';
import { CodedError, messageOf } from '../services/platform/errors.js';
import type { Upload } from '../services/traces/index.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** The one file in the field `file`. Its content ends only once the whole request has proved sound. */
    singleUpload(): Promise<Upload>;
  }
}

const FORM_OVERHEAD_BYTES = 1 << 20;
const HOW_TO_SEND =
  'Send one file as multipart/form-data in the field "file", as in: curl -F file=@trace.pftrace';

const malformed = (error: unknown): CodedError =>
  error instanceof CodedError
    ? error
    : new CodedError('invalid_request', `The upload could not be read (${messageOf(error)}). ${HOW_TO_SEND}`);

async function nextFile(parts: AsyncIterator<Multipart>): Promise<MultipartFile | undefined> {
  for (let next = await parts.next(); !next.done; next = await parts.next()) {
    if (next.value.type === 'file') return next.value;
  }
  return undefined;
}

const plugin: FastifyPluginAsync<{ maxBytes: number }> = async (app, { maxBytes }) => {
  const tooLarge = (): CodedError =>
    new CodedError(
      'trace_too_large',
      `The upload is over the limit of ${maxBytes} bytes. Compress it, or raise SMARTPERFETTO_TRACE_UPLOAD_MAX_BYTES.`,
    );

  // One byte over, so that an oversized file shows while it streams, not after the rest was skipped.
  await app.register(multipart, {
    limits: { fileSize: maxBytes + 1, fields: 100, fieldSize: 8192, parts: 2000 },
  });

  async function* contentOf(part: MultipartFile, rest: AsyncIterator<Multipart>): AsyncGenerator<Uint8Array> {
    try {
      let received = 0;
      for await (const chunk of part.file as AsyncIterable<Uint8Array>) {
        received += chunk.length;
        if (received > maxBytes) throw tooLarge();
        yield chunk;
      }
      if (await nextFile(rest))
        throw new CodedError('invalid_request', `There is more than one file. ${HOW_TO_SEND}`);
    } catch (error) {
      throw malformed(error);
    }
  }

  app.decorateRequest('singleUpload', async function (this: FastifyRequest): Promise<Upload> {
    const expectedBytes = Number(this.headers['content-length'] ?? 0);
    if (expectedBytes > maxBytes + FORM_OVERHEAD_BYTES) throw tooLarge();
    const parts = this.isMultipart() ? this.parts() : undefined;
    const part = parts && (await nextFile(parts).catch((error: unknown) => Promise.reject(malformed(error))));
    if (!parts || part?.fieldname !== 'file') throw new CodedError('missing_file', HOW_TO_SEND);
    return { filename: part.filename ?? '', content: contentOf(part, parts), expectedBytes };
  });

  // The rest of a refused upload is read and dropped, or a client that is still sending would miss the reply.
  app.addHook('onError', (request, _reply, _error, next) => {
    if (request.isMultipart()) request.raw.unpipe().resume();
    next();
  });
};

export const uploads: typeof plugin = fp(plugin);
