import type { TraceConfigProposal, TraceConfigRequest } from '../../../schemas/generated/capture.js';
import { pick } from '../../platform/collections.js';
import { CodedError } from '../../platform/errors.js';
import { fingerprint } from '../../platform/hash.js';
import { choosePreset } from './choose.js';
import { appOf, collapsed, type CaptureOptions } from './options.js';
import { PRESETS } from './presets.js';
import { renderCapture } from './render.js';

/** What a request may ask for, and a proposal never does. */
const DANGEROUS_OPTIONS = [
  {
    id: 'no_guardrails',
    asked:
      /\b(no|without|disable|skip|bypass)[ _-](the )?guard ?rails?\b|(关闭|禁用|绕过) ?(guardrail|保护|护栏)/i,
    does: "switch off Perfetto's resource limits",
  },
  {
    id: 'kill_stale',
    asked: /\bkill[ _-](\w+ ){0,2}(stale|perfetto|traced)\b|(杀掉|杀死|清理) ?(残留|perfetto|traced)/i,
    does: 'end other tracing sessions',
  },
  {
    id: 'sideload_tracebox',
    asked: /side-?load|tracebox|侧载/i,
    does: 'put another tracing binary on the device',
  },
] as const;

type Options = Required<CaptureOptions>;

const argumentsOf = ({ preset, app, durationSeconds, cuj, categories }: Options): string[] => [
  '--preset',
  preset,
  '--app',
  app,
  '--duration',
  String(durationSeconds),
  ...(cuj ? ['--cuj', cuj] : []),
  ...categories.flatMap((category) => ['--categories', category]),
];

/** A trace configuration for a problem described in words. It calls no model and touches no device. */
export function proposeTraceConfig(body: TraceConfigRequest): TraceConfigProposal {
  const request = [body.request, body.query, body.prompt].map(collapsed).find(Boolean);
  if (!request) throw new CodedError('invalid_request', 'Say in `request` what you want to look into.');
  const { preset, confidence, reasons } = choosePreset(request, appOf(body.app));
  const asked = pick(body, 'app', 'durationSeconds', 'categories', 'cuj');
  const { options, config, shows, warnings } = renderCapture({ preset, ...asked });
  const blocked = DANGEROUS_OPTIONS.filter((option) => option.asked.test(request));
  return {
    schemaVersion: 1,
    proposalId: `tcp_${fingerprint([request, options]).slice(0, 16)}`,
    createdAt: new Date().toISOString(),
    source: 'deterministic',
    target: 'android',
    request,
    app: options.app,
    preset,
    presetLabel: PRESETS[preset].label,
    intent: PRESETS[preset].intent,
    confidence,
    rationale: [...reasons, `It records ${shows.join('; ')}.`],
    warnings: [...warnings, ...blocked.map(({ id, does }) => `${id} is not applied: it would ${does}.`)],
    blockedDangerousOptions: blocked.map(({ id }) => id),
    command: {
      config: ['smp', 'capture', 'config', ...argumentsOf(options)],
      capture: ['smp', 'capture', 'android', ...argumentsOf(options), '--out', '<trace.perfetto-trace>'],
    },
    config,
  };
}
