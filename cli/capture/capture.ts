import { mkdtemp, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { renderCapture, type Capture, type CaptureOptions } from '../../services/capture/core/index.js';
import { CodedError, messageOf } from '../../services/platform/errors.js';
import { saveIfAsked } from '../output.js';
import { plain } from '../terminal.js';
import { connectDevice } from './adb.js';
import { recordOn } from './recording.js';

interface PresetOptions extends Omit<CaptureOptions, 'durationSeconds'> {
  duration?: number;
}

export interface ConfigOptions extends PresetOptions {
  out?: string;
}

export interface AndroidOptions extends PresetOptions {
  out: string;
  adb: string;
  serial?: string;
}

const render = (options: PresetOptions): Capture =>
  renderCapture({ ...options, durationSeconds: options.duration });

function warnOf({ warnings }: Capture): void {
  for (const warning of warnings) console.error(`Warning: ${warning}`);
}

export async function captureConfig(options: ConfigOptions): Promise<void> {
  const capture = render(options);
  warnOf(capture);
  if (options.out === undefined) process.stdout.write(capture.config.textproto);
  await saveIfAsked(options.out, () => capture.config.textproto);
}

/** The trace arrives here first, so that a failure leaves an earlier file at `path` as it was. */
async function folderBeside(path: string): Promise<string> {
  try {
    if ((await stat(path).catch(() => undefined))?.isDirectory()) throw new Error('it is a folder');
    return await mkdtemp(join(dirname(path), '.capture-'));
  } catch (error) {
    throw new CodedError('invalid_request', `Cannot write ${path}: ${messageOf(error)}.`);
  }
}

export async function captureAndroid(options: AndroidOptions): Promise<void> {
  // Bad options and an unwritable path are refused before anyone spends a recording on them.
  render(options);
  const path = resolve(options.out);
  const folder = await folderBeside(path);
  try {
    const device = await connectDevice(options.adb, options.serial);
    const capture = render({ ...options, sdk: device.sdk });
    warnOf(capture);
    const pulled = join(folder, 'trace');
    await recordOn(device, capture.config, pulled);
    await rename(pulled, path);
    console.log(`Wrote ${plain(options.out)} (${(await stat(path)).size} bytes)`);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
