import type { TraceConfigProposal } from '../../../schemas/generated/capture.js';
import { ALL_APPS } from './options.js';
import { PRESETS, type PresetName } from './presets.js';

export interface Choice {
  preset: PresetName;
  confidence: TraceConfigProposal['confidence'];
  reasons: string[];
}

/** English keywords match whole words with their common endings. Chinese has no spaces to go by. */
function patternOf(keyword: string): RegExp {
  if (!/^[a-z]/.test(keyword)) return new RegExp(keyword);
  return new RegExp(`(?<![a-z])${keyword.replaceAll(' ', '[ _-]')}(s|es|d|ed|ing|y)?(?![a-z])`);
}

const CANDIDATES = Object.entries(PRESETS).map(([name, preset]) => ({
  ...preset,
  name: name as PresetName,
  patterns: preset.keywords.map((keyword) => ({ keyword, pattern: patternOf(keyword) })),
}));

/** The preset whose keywords the request uses most. */
export function choosePreset(request: string, app: string): Choice {
  const text = request.normalize('NFKC').toLowerCase();
  const [best] = CANDIDATES.map((preset) => ({
    ...preset,
    hits: preset.patterns.filter(({ pattern }) => pattern.test(text)).map(({ keyword }) => `"${keyword}"`),
  }))
    .filter(({ hits }) => hits.length > 0)
    .sort(
      (a, b) => Number(b.decisive ?? false) - Number(a.decisive ?? false) || b.hits.length - a.hits.length,
    );
  if (!best) {
    const reason = 'The request names no known kind of problem, so the preset is overview.';
    return { preset: 'overview', confidence: 'low', reasons: [reason] };
  }
  const reason = `The request mentions ${best.hits.join(', ')}, which points to the preset ${best.name}.`;
  if (!best.withoutApp || app !== ALL_APPS)
    return { preset: best.name, confidence: best.confidence, reasons: [reason] };
  const fallback = `That profiles one app and none is named, so the preset is ${best.withoutApp}.`;
  return { preset: best.withoutApp, confidence: 'medium', reasons: [reason, fallback] };
}
