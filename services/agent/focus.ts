import type { Focus, FocusTarget, Interaction } from '../../schemas/generated/agent/sessions.js';
import { CodedError } from '../platform/errors.js';
import { fingerprint } from '../platform/hash.js';

const MAX_FOCUSES = 100;
const TOLD_TO_THE_MODEL = 5;
/** What earlier interests keep of their weight at each new interaction. */
const FADING = 0.9;
const WEIGHTS: Record<Interaction['type'], number> = {
  click: 0.3,
  extend: 0.4,
  query: 0.5,
  compare: 0.5,
  drill_down: 0.7,
  explicit: 1,
};

function typeOf({ entityType, entityId, timeRange, metricName, question }: FocusTarget): Focus['type'] {
  if (entityType && entityId !== undefined) return 'entity';
  if (timeRange?.start !== undefined && timeRange.end !== undefined) return 'timeRange';
  if (metricName) return 'metric';
  if (question) return 'question';
  throw new CodedError(
    'invalid_request',
    'A target needs an entityType and entityId, a timeRange, a metricName or a question.',
  );
}

/** Heaviest first. */
export function withInteraction(
  focuses: Focus[],
  { type, target: { timeRange, ...rest } }: Interaction,
): Focus[] {
  const target = { ...rest, timeRange: timeRange && { start: timeRange.start, end: timeRange.end } };
  const id = `focus-${fingerprint(target).slice(0, 16)}`;
  const { weight = 0, interactionCount = 0 } = focuses.find((focus) => focus.id === id) ?? {};
  const touched = {
    id,
    type: typeOf(target),
    target,
    weight: Math.min(1, weight + WEIGHTS[type]),
    lastInteractionTime: Date.now(),
    interactionCount: interactionCount + 1,
  };
  const others = focuses
    .filter((focus) => focus.id !== id)
    .map((focus) => ({ ...focus, weight: focus.weight * FADING }));
  return [touched, ...others].sort((a, b) => b.weight - a.weight).slice(0, MAX_FOCUSES);
}

const WORDS: Record<Focus['type'], (target: FocusTarget) => string> = {
  entity: ({ entityType, entityId }) => `${entityType} ${entityId}`,
  timeRange: ({ timeRange }) => `the time from ${timeRange?.start} to ${timeRange?.end} ns`,
  metric: ({ metricName }) => `the metric ${metricName}`,
  question: ({ question }) => `the question "${question}"`,
};

export const describeFocus = (focuses: Focus[]): string =>
  focuses
    .slice(0, TOLD_TO_THE_MODEL)
    .map(({ type, target }) => WORDS[type](target))
    .join('; ');
