import type { AlertChange } from '../../../../schemas/generated/gates/alerts.js';
import type { Cause } from '../../../../schemas/generated/gates/gates.js';
import { counted, formatValue } from '../../../analysis/format.js';
import { describeCause } from '../causes/wording.js';
import { describeChange, shortCommit, titleOf } from '../wording.js';

export function describeLoss(loss: AlertChange): string {
  const { kind, label, unit, before, after, deltaPct, benchmark, device } = loss;
  const [good, bad] = [loss.lastGoodCommit, loss.firstBadCommit].map(shortCommit);
  const change = describeChange({ delta: after - before, deltaPct, unit });
  const where = kind === 'step' ? `at ${bad}, after ${good}` : `little by little since ${good}`;
  return `In ${titleOf({ name: benchmark, device })}: ${label} changed by ${change} to ${formatValue(after, unit)} ${where}.`;
}

/** `losses` are the worst first. */
export const describeAlert = ([lead, ...others]: AlertChange[], [cause]: Cause[]): string =>
  [
    lead && describeLoss(lead),
    cause && describeCause(cause),
    others.length > 0 && `${counted(others.length, 'more metric')} got worse with it.`,
  ]
    .filter(Boolean)
    .join(' ');
