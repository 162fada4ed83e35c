import { execFile } from 'node:child_process';
import { MIN_SDK } from '../../services/capture/core/index.js';
import { CodedError } from '../../services/platform/errors.js';

const TIMEOUT_MS = 60_000;
const ADVICE_BY_STATE: Record<string, string> = {
  unauthorized: 'Unlock it and allow USB debugging.',
  offline: 'Reconnect it, or run `adb reconnect`.',
  'no permissions': "Give this user access to the USB device, as with Android's udev rules.",
};

interface AdbOptions {
  input?: string;
  timeoutMs?: number;
}

export interface Device {
  serial: string;
  sdk: number;
  /** adb hands the arguments of `shell` to the device's shell as they are, so none may hold a user's text. */
  adb(args: string[], options?: AdbOptions): Promise<string>;
}

function runAdb(
  program: string,
  args: string[],
  { input, timeoutMs = TIMEOUT_MS }: AdbOptions = {},
): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, { timeout: timeoutMs }, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      if (error.syscall?.startsWith('spawn')) {
        const advice = "Install Android's platform-tools and put adb on the path, or give --adb.";
        return reject(new CodedError('adb_not_found', `Cannot run ${program} (${error.code}). ${advice}`));
      }
      const cause = error.killed
        ? `no answer in ${timeoutMs / 1000} s`
        : (stderr.trim() || stdout.trim()).slice(-1000);
      reject(
        new CodedError(
          'capture_failed',
          `adb ${args.join(' ')} failed: ${cause || `exit code ${error.code}`}.`,
        ),
      );
    });
    // adb may exit without reading its input. Its exit code tells that story.
    child.stdin?.on('error', () => {}).end(input);
  });
}

function chooseSerial(listing: string, wanted?: string): string {
  const devices = [...listing.matchAll(/^([^\t\r\n]+)\t(no permissions|\S+)/gm)].map(
    ([, serial = '', state = '']) => ({
      serial,
      state,
    }),
  );
  const connected = devices.map(({ serial }) => serial).join(', ');
  const [device, another] = devices.filter(({ serial }) => wanted === undefined || serial === wanted);
  if (!device) {
    const message = connected
      ? `No device has the serial ${wanted}. Connected are: ${connected}.`
      : 'No device is connected. Plug one in with USB debugging on, or start an emulator.';
    throw new CodedError('device_not_found', message);
  }
  if (another) throw new CodedError('several_devices', `Choose a device with --serial: ${connected}.`);
  if (device.state === 'device') return device.serial;
  const advice = ADVICE_BY_STATE[device.state] ?? 'Wait until Android has started.';
  throw new CodedError('device_not_ready', `The state of ${device.serial} is "${device.state}". ${advice}`);
}

export async function connectDevice(program: string, wanted?: string): Promise<Device> {
  const serial = chooseSerial(await runAdb(program || 'adb', ['devices']), wanted);
  const adb: Device['adb'] = (args, options) => runAdb(program || 'adb', ['-s', serial, ...args], options);
  const sdk = Number.parseInt(await adb(['shell', 'getprop', 'ro.build.version.sdk']));
  if (sdk >= MIN_SDK) return { serial, sdk, adb };
  throw new CodedError(
    'not_supported',
    `Recording needs API level ${MIN_SDK} (Android 10) or later, and ${serial} reports ${sdk || 'none'}. On older devices, use atrace.`,
  );
}
