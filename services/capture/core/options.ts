import { CodedError } from '../../platform/errors.js';
import { PRESETS, type PresetName } from './presets.js';

export const ALL_APPS = '*';
/** Android 10, the first whose perfetto command reads a configuration as text. */
export const MIN_SDK = 29;
const DEFAULT_SDK = 33;
const MAX_SECONDS = 3600;
const MAX_CATEGORIES = 64;
const MAX_CUJ_LENGTH = 200;
const PROCESS_NAME = /^[\w/][\w.:/@+-]{0,254}$/;
/** An atrace category, or an ftrace event as `group/name` or `group/*`. */
const CATEGORY = /^\w[\w.-]{0,63}(\/(\w{1,64}|\*))?$/;

export interface CaptureOptions {
  preset: PresetName;
  app?: string;
  durationSeconds?: number;
  categories?: string[];
  cuj?: string;
  /** The API level of the device. What it would not understand is left out. */
  sdk?: number;
}

export const collapsed = (text = ''): string => text.replaceAll(/[\s\p{Cc}\p{Cs}]+/gu, ' ').trim();
export const appOf = (given?: string): string => given?.trim() || ALL_APPS;

function check(holds: boolean, message: string): void {
  if (!holds) throw new CodedError('invalid_request', message);
}

/** Fills in the defaults, and refuses what no device would take. */
export function resolveOptions(given: CaptureOptions): Required<CaptureOptions> {
  const { preset, sdk = DEFAULT_SDK } = given;
  const { seconds, minSeconds = 0, withoutApp } = PRESETS[preset];
  const { durationSeconds = seconds } = given;
  const app = appOf(given.app);
  const categories = [...new Set(given.categories?.map((category) => category.trim()).filter(Boolean))];
  const cuj = collapsed(given.cuj);

  check(
    app === ALL_APPS || PROCESS_NAME.test(app),
    'The app must be one package or process name, such as com.example.app, or * for all.',
  );
  check(
    app !== ALL_APPS || !withoutApp,
    `The preset ${preset} profiles one app. Name it, or use ${withoutApp}.`,
  );
  check(
    durationSeconds > 0 && durationSeconds <= MAX_SECONDS,
    `The duration must be above 0 and at most ${MAX_SECONDS} seconds.`,
  );
  check(categories.length <= MAX_CATEGORIES, `Give at most ${MAX_CATEGORIES} categories.`);
  check(
    categories.every((category) => CATEGORY.test(category)),
    'A category must be an atrace category, such as dalvik, or an ftrace event, such as sched/sched_switch.',
  );
  check(cuj.length <= MAX_CUJ_LENGTH, `The CUJ's name may have at most ${MAX_CUJ_LENGTH} characters.`);
  check(Number.isInteger(sdk) && sdk >= MIN_SDK, `The API level must be ${MIN_SDK} (Android 10) or later.`);
  return { preset, app, durationSeconds: Math.max(durationSeconds, minSeconds), categories, cuj, sdk };
}
