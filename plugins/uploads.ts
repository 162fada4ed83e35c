import multipart, { type MultipartFile } from '@fastify/multipart';
import type { FastifyPluginAsync, FastifyRequest } from 'fastify';
import fp from 'fastify-plugin';
import { CodedError, messageOf } from '../services/platform/errors.js';
import type { Upload } from '../services/traces/index.js';

interface FormOptions {
  preservePath?: boolean;
  /** One more file may come, in the field `mapping`. */
  takesMapping?: boolean;
}

declare module 'fastify' {
  interface FastifyRequest {
    /** The one file in the field `file` and any in `mapping`, in the order in which they come. It fills `fields`. */
    traceUpload(fields: URLSearchParams): AsyncIterable<Upload>;
    /** Every file in the field `file`, in turn. The other fields are complete once the files have been read. */
    uploadedForm(options?: FormOptions): {
      files: AsyncIterable<Upload>;
      fields: URLSearchParams;
    };
  }
}

const FORM_OVERHEAD_BYTES = 1 << 20;
/** Room for a build's 1,000 ancestors. */
const MAX_FIELD_BYTES = 66 << 10;
const HOW_TO_SEND =
  'Send the file as multipart/form-data in the field "file", as in: curl -F file=@trace.pftrace';

const malformed = (error: unknown): CodedError =>
  error instanceof CodedError
    ? error
    : new CodedError('invalid_request', `The upload could not be read (${messageOf(error)}). ${HOW_TO_SEND}`);

const plugin: FastifyPluginAsync<{ maxBytes: number }> = async (app, { maxBytes }) => {
  const tooLarge = (): CodedError =>
    new CodedError(
      'trace_too_large',
      `The upload is over the limit of ${maxBytes} bytes. Compress it, or raise SMARTPERFETTO_TRACE_UPLOAD_MAX_BYTES.`,
    );

  // One byte over, so that an oversized file shows while it streams, not after the rest was skipped.
  await app.register(multipart, {
    limits: { fileSize: maxBytes + 1, fields: 100, fieldSize: MAX_FIELD_BYTES, parts: 2200 },
  });

  async function* contentOf(part: MultipartFile, budget: { bytesLeft: number }): AsyncGenerator<Uint8Array> {
    try {
      for await (const chunk of part.file as AsyncIterable<Uint8Array>) {
        budget.bytesLeft -= chunk.length;
        if (budget.bytesLeft < 0) throw tooLarge();
        yield chunk;
      }
    } catch (error) {
      throw malformed(error);
    }
  }

  async function* filesOf(
    request: FastifyRequest,
    fields: URLSearchParams,
    { preservePath, takesMapping }: FormOptions = {},
  ): AsyncGenerator<Upload, void> {
    const expectedBytes = Number(request.headers['content-length'] ?? 0);
    if (expectedBytes > maxBytes + FORM_OVERHEAD_BYTES) throw tooLarge();
    if (!request.isMultipart()) throw new CodedError('missing_file', HOW_TO_SEND);
    const budget = { bytesLeft: maxBytes };
    let mappings = 0;
    try {
      for await (const part of request.parts({ preservePath })) {
        if (part.type === 'field') {
          if (takesMapping && part.fieldname === 'mapping' && part.value)
            throw new CodedError(
              'invalid_request',
              'Send the mapping as a file, as in: curl -F mapping=@mapping.txt',
            );
          if (part.valueTruncated)
            throw new CodedError('invalid_request', `A field of the form is over ${MAX_FIELD_BYTES} bytes.`);
          fields.append(
            part.fieldname,
            typeof part.value === 'string' ? part.value : JSON.stringify(part.value),
          );
          continue;
        }
        const isMapping = takesMapping && part.fieldname === 'mapping';
        if (part.fieldname !== 'file' && !isMapping) throw new CodedError('missing_file', HOW_TO_SEND);
        if (isMapping && ++mappings > 1)
          throw new CodedError('invalid_request', 'There is more than one mapping. Send one.');
        const content = contentOf(part, budget);
        yield { filename: part.filename ?? '', content, expectedBytes, isMapping };
        // A file that nobody wanted must still pass, before the next can arrive.
        while (!(await content.next()).done);
      }
    } catch (error) {
      throw malformed(error);
    }
  }

  app.decorateRequest('uploadedForm', function (this: FastifyRequest, options?: FormOptions) {
    const fields = new URLSearchParams();
    return { files: filesOf(this, fields, options), fields };
  });

  app.decorateRequest(
    'traceUpload',
    async function* (this: FastifyRequest, fields: URLSearchParams): AsyncGenerator<Upload> {
      let traces = 0;
      for await (const file of filesOf(this, fields, { takesMapping: true })) {
        if (!file.isMapping && ++traces > 1)
          throw new CodedError('invalid_request', 'There is more than one file. Upload them one at a time.');
        yield file;
      }
      if (traces === 0) throw new CodedError('missing_file', HOW_TO_SEND);
    },
  );
};

export const uploads: typeof plugin = fp(plugin);
