// Reads what a browser sends. No handler of a form runs before its CSRF token has been checked.
import type { IncomingMessage } from 'node:http';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Static, TSchema } from 'typebox';
import { isReading } from '../../plugins/credentials.js';
import { createAjv, refuseAs } from '../../services/platform/validation.js';
import type { Upload } from '../../services/traces/index.js';
import { CSRF_FIELD, requireOwnForm } from './csrf.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The form is multipart, with files in the field `file`. */
    takesFiles?: true;
  }
  interface FastifyRequest {
    form: Form;
  }
}

const MAX_FORM_BYTES = 1 << 20;

export interface Form {
  /** Those that follow a file are there only once it has been read. */
  fields: URLSearchParams;
  files: AsyncIterable<Upload> | Upload[];
  /** Trimmed, and undefined if it was left blank. */
  text(this: void, name: string): string | undefined;
  /** NaN if it is no number, which `asInput` refuses. */
  number(this: void, name: string): number | undefined;
}

const ajv = createAjv(false);

/** Holds what was made of a form to the API's own schema, and fills in its defaults. */
export function asInput<Schema extends TSchema>(schema: Schema, value: unknown): Static<Schema> {
  // JSON would turn NaN and Infinity into null, which can mean that there is no limit.
  const input: unknown = JSON.parse(
    JSON.stringify(value, (_key, part: unknown) =>
      typeof part === 'number' && !Number.isFinite(part) ? '' : part,
    ),
  );
  const validate = ajv.compile(schema);
  if (!validate(input)) throw refuseAs('invalid_request')(validate.errors ?? [], 'form');
  return input as Static<Schema>;
}

function formOf(fields: URLSearchParams, files: Form['files'] = []): Form {
  const text: Form['text'] = (name) => fields.get(name)?.replaceAll('\r\n', '\n').trim() || undefined;
  return {
    fields,
    files,
    text,
    number: (name) => (text(name) === undefined ? undefined : Number(text(name))),
  };
}

/** Reads up to the first file, which the token comes before. */
async function formWithFiles(request: FastifyRequest): Promise<Form> {
  const { files, fields } = request.uploadedForm({ preservePath: true });
  const parts = files[Symbol.asyncIterator]();
  const first = await parts.next();
  async function* chosen(): AsyncGenerator<Upload> {
    // A file input that was left empty still sends a part, with no name.
    for (let part = first; !part.done; part = await parts.next()) if (part.value.filename) yield part.value;
  }
  return formOf(fields, chosen());
}

export function takeForms(app: FastifyInstance): void {
  app.decorateRequest('form');
  app.addHook('onRoute', (route) => {
    if (route.method !== 'POST') return;
    route.config = { ...route.config, takesForm: true };
    route.bodyLimit = MAX_FORM_BYTES;
  });

  app.addContentTypeParser(
    'application/x-www-form-urlencoded',
    async (request: FastifyRequest, payload: IncomingMessage) => {
      if (!request.is404)
        request.form = formOf(new URLSearchParams((await request.readBytes(payload)).toString()));
    },
  );

  app.addHook('preValidation', async (request) => {
    // A form sends its blank fields too.
    request.query = Object.fromEntries(
      Object.entries(request.query as object).filter(([, value]) => value !== ''),
    );
    if (isReading(request) || request.is404) return;
    if (request.routeOptions.config.takesFiles && request.isMultipart())
      request.form = await formWithFiles(request);
    requireOwnForm(request, request.form?.text(CSRF_FIELD));
  });
}
