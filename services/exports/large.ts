import { createWriteStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { AnalysisExport, ResultExport, SessionExport } from '../../schemas/generated/exports.js';
import { explainFullDisk, type StagedBlob, type Staging } from '../platform/blobs/staging.js';
import { CodedError, messageOf } from '../platform/errors.js';
import { offload, type Caller } from '../platform/offload.js';
import { createAjv, refuseAs } from '../platform/validation.js';
import { exportAnalysis, exportResult, exportSession, type ExportedFile } from './files.js';

const EXPORTS = {
  result: { schema: ResultExport, write: exportResult },
  session: { schema: SessionExport, write: exportSession },
  analysis: { schema: AnalysisExport, write: exportAnalysis },
};

export type ExportKind = keyof typeof EXPORTS;

/** Takes a request that has passed its schema. */
export const exportOf = (kind: ExportKind, request: unknown): ExportedFile =>
  EXPORTS[kind].write(request as never);

/** Reads a request from one file and writes its export to another. Returns the export's name. */
export async function exportBetween(kind: ExportKind, from: string, to: string): Promise<string> {
  let request: unknown;
  try {
    request = JSON.parse(new TextDecoder().decode(await readFile(from)));
  } catch (error) {
    throw new CodedError('invalid_request', `The body is not valid JSON: ${messageOf(error)}`);
  }
  const validate = createAjv(false).compile(EXPORTS[kind].schema);
  if (!validate(request)) throw refuseAs('invalid_request')(validate.errors ?? [], 'body');
  const { filename, pieces } = exportOf(kind, request);
  await pipeline(pieces, createWriteStream(to, { flags: 'r+' }));
  return filename;
}

const tooLarge = (): CodedError =>
  new CodedError('body_too_large', 'This export needs more memory than one may have. Export it in parts.');

/** Exports a request that is too large to parse here. The caller discards the file. */
export async function exportLarge(
  { stage }: Pick<Staging, 'stage'>,
  caller: Caller,
  kind: ExportKind,
  request: StagedBlob,
): Promise<{ filename: string; file: StagedBlob }> {
  const file = await stage(Readable.from([]));
  try {
    return {
      file,
      filename: await offload(
        caller,
        tooLarge,
        import.meta.url,
        { exportBetween },
        kind,
        request.path,
        file.path,
      ),
    };
  } catch (error) {
    await file.discard();
    return explainFullDisk(error);
  }
}
