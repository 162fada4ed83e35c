import type { RenderedTraceConfig } from '../../../schemas/generated/capture.js';
import { isRefused, refusalOf } from '../../analysis/user-builds.js';
import { ALL_APPS, resolveOptions, type CaptureOptions } from './options.js';
import { COMMON_PROBES, PRESETS } from './presets.js';
import { PROBES, type Probe, type Recording } from './probes.js';
import { constant, merged, toTextproto, type Fields } from './textproto.js';

/** These write names once, at the start. A buffer of their own keeps a busy trace from overwriting them. */
const NAME_SOURCES = ['linux.process_stats', 'android.packages_list', 'linux.system_info'];
const NAME_BUFFER_KB = 8192;
const FTRACE_KB_PER_CPU = 8192;
const MAX_FILE_BYTES = 2 * 1024 ** 3;

export interface Capture {
  options: Required<CaptureOptions>;
  config: RenderedTraceConfig;
  /** What the trace will show. */
  shows: string[];
  warnings: string[];
}

function dataSourcesOf(probes: Probe[], recording: Recording, ftrace: Fields): Map<string, Fields> {
  const sources = new Map<string, Fields>([['linux.ftrace', { ftrace_config: ftrace }]]);
  for (const [name, settings] of probes.flatMap((probe) => Object.entries(probe.sources ?? {}))) {
    const fields = typeof settings === 'function' ? settings(recording) : settings;
    sources.set(name, merged(sources.get(name) ?? {}, fields));
  }
  return sources;
}

/** The one renderer of trace configurations, behind proposals and both `capture` commands. */
export function renderCapture(given: CaptureOptions): Capture {
  const options = resolveOptions(given);
  const { app, durationSeconds, categories, cuj, sdk } = options;
  const preset = PRESETS[options.preset];
  const wanted = [...new Set([...preset.probes, ...COMMON_PROBES])].map((name): Probe => PROBES[name]);
  const probes = wanted.filter(({ minSdk = 0 }) => minSdk <= sdk);
  const listed = (kind: 'ftrace' | 'atrace'): string[] => [
    ...new Set([
      ...probes.flatMap((probe) => probe[kind] ?? []),
      ...categories.filter((category) => category.includes('/') === (kind === 'ftrace')),
    ]),
  ];
  const [ftraceEvents, atraceCategories] = [listed('ftrace'), listed('atrace')];
  // To Perfetto, 0 means no end.
  const durationMs = Math.max(1, Math.round(durationSeconds * 1000));
  const bufferSizeKb = preset.bufferMib * 1024;
  const sources = dataSourcesOf(
    probes,
    { app, durationMs },
    {
      ftrace_events: ftraceEvents,
      atrace_categories: atraceCategories,
      atrace_apps: [app],
      buffer_size_kb: FTRACE_KB_PER_CPU,
    },
  );

  const textproto = toTextproto({
    unique_session_name: cuj || undefined,
    duration_ms: durationMs,
    flush_period_ms: 5000,
    // Interned names are written again this often, so that they outlive a ring buffer's wrap.
    incremental_state_config: { clear_period_ms: 5000 },
    // The buffer is sized for the preset's own length. A longer recording is drained into its file as it goes.
    ...(durationSeconds > preset.seconds && {
      write_into_file: true,
      file_write_period_ms: 2500,
      max_file_size_bytes: MAX_FILE_BYTES,
    }),
    buffers: [bufferSizeKb, NAME_BUFFER_KB].map((size_kb) => ({
      size_kb,
      fill_policy: constant('RING_BUFFER'),
    })),
    data_sources: [...sources].map(([name, fields]) => ({
      config: { name, target_buffer: NAME_SOURCES.includes(name) ? 1 : 0, ...fields },
    })),
  });

  // They are asked for all the same: a phone passes over what it refuses, and some makers allow more.
  const refused = [...ftraceEvents, ...sources.keys()].filter((name) => isRefused(name, sdk));
  const warnings = [
    app === ALL_APPS &&
      'No app is named, so the trace sections of all apps are recorded. Name one for a smaller trace.',
    durationSeconds > (given.durationSeconds ?? Infinity) &&
      `The duration was raised to ${durationSeconds} s, the least that this preset needs.`,
    preset.warning,
    refused.length > 0 && refusalOf(`A retail phone of API level ${sdk}`, refused),
    ...wanted.map((probe) =>
      probes.includes(probe)
        ? probe.warning
        : `This is written for API level ${sdk}, so it leaves out ${probe.shows}, which needs ${probe.minSdk}.`,
    ),
  ];
  return {
    options,
    config: {
      textproto,
      dataSources: [...sources.keys()],
      ftraceEvents,
      atraceCategories,
      durationSeconds,
      bufferSizeKb,
    },
    shows: probes.map(({ shows }) => shows),
    warnings: warnings.filter((warning) => typeof warning === 'string'),
  };
}
