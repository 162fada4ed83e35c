import { randomUUID } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RenderedTraceConfig } from '../../schemas/generated/capture.js';
import { CodedError, messageOf } from '../../services/platform/errors.js';
import { plain } from '../terminal.js';
import type { Device } from './adb.js';

/** The one folder that SELinux lets perfetto write to. */
const TRACE_FOLDER = '/data/misc/perfetto-traces';
const BACKGROUND_WAIT_SDK = 33;
const POLL_MS = 500;
const MAX_POLLS = 240;
const LONG_TIMEOUT_MS = 30 * 60_000;
const TRACED_ADVICE = 'On Android 10, run `adb shell setprop persist.traced.enable 1` first.';

/** In the background, the recording outlives the USB connection and can be stopped by its process id. */
async function start(device: Device, textproto: string, remote: string): Promise<string> {
  const background = device.sdk >= BACKGROUND_WAIT_SDK ? '--background-wait' : '--background';
  const output = await device.adb(['shell', 'perfetto', background, '--txt', '-c', '-', '-o', remote], {
    input: textproto,
  });
  const pid = /^([1-9]\d*)\s*$/m.exec(output)?.[1];
  if (pid) return pid;
  throw new CodedError(
    'capture_failed',
    `perfetto did not start: ${output.trim().slice(-1000) || 'it printed nothing'}.`,
  );
}

/** Whether Ctrl+C cut the wait short. A second one ends the program, as usual. */
async function isInterruptedWithin(ms: number, announce: () => void): Promise<boolean> {
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  process.once('SIGINT', interrupt);
  announce();
  const isInterrupted = await sleep(ms, false, { signal: interruption.signal }).catch(() => true);
  process.off('SIGINT', interrupt);
  return isInterrupted;
}

async function waitForExit(device: Device, pid: string): Promise<void> {
  for (let poll = 0; poll < MAX_POLLS; poll++) {
    if ((await device.adb(['shell', `test -d /proc/${pid} || echo ended`])).includes('ended')) return;
    await sleep(POLL_MS);
  }
  throw new Error(`perfetto (process ${pid}) did not finish.`);
}

/** Records on the device, and moves the trace from there to `path`. */
export async function recordOn(device: Device, config: RenderedTraceConfig, path: string): Promise<void> {
  const remote = `${TRACE_FOLDER}/tracehound-${randomUUID()}.perfetto-trace`;
  const pid = await start(device, config.textproto, remote);
  const isInterrupted = await isInterruptedWithin(config.durationSeconds * 1000, () =>
    console.error(
      `Recording on ${plain(device.serial)} for ${config.durationSeconds} s. Ctrl+C ends it early.`,
    ),
  );
  try {
    console.error('Fetching the trace. If the device is unplugged, plug it in again.');
    await device.adb(['wait-for-device'], { timeoutMs: LONG_TIMEOUT_MS });
    // It may have ended by itself meanwhile.
    if (isInterrupted) await device.adb(['shell', `kill -TERM ${pid} || true`]);
    await waitForExit(device, pid);
    await device.adb(['pull', remote, path], { timeoutMs: LONG_TIMEOUT_MS });
  } catch (error) {
    throw new CodedError(
      'capture_failed',
      `${messageOf(error)} What was recorded is still on the device, in ${remote}.`,
    );
  }
  await device
    .adb(['shell', 'rm', '-f', remote])
    .catch(() => console.error(`Warning: ${remote} is still on the device.`));
  if ((await stat(path)).size > 0) return;
  throw new CodedError(
    'capture_failed',
    `The device recorded nothing; \`adb logcat -s perfetto\` says why. ${TRACED_ADVICE}`,
  );
}
