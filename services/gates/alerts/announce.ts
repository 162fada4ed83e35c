import type { Alert } from '../../../schemas/generated/gates/alerts.js';
import type { Config } from '../../platform/config.js';
import type { Scope, Tx } from '../../platform/db/database.js';
import type { Webhooks } from '../../webhooks/index.js';
import { shortCommit } from '../core/wording.js';
import { toAlert, type AlertRow } from './queries.js';

export interface Announcer {
  config: Config;
  webhooks: Webhooks;
}

type Turn = 'opened' | 'accepted' | 'fixed';

function headline(turn: Turn, { branch, author, subject, fixedCommit = '', acceptedBy, reason }: Alert) {
  if (turn === 'fixed')
    return { title: `${branch} has recovered`, detail: `It was fixed at ${shortCommit(fixedCommit)}.` };
  if (turn === 'accepted')
    return { title: `A loss on ${branch} was accepted`, detail: `${acceptedBy}: ${reason}` };
  const commit = [subject && `"${subject}"`, author && `by ${author}`].filter(Boolean).join(' ');
  return { title: `${branch} has regressed`, detail: commit && `The first bad commit is ${commit}.` };
}

/** Tells the webhooks, if `tx` commits. */
export async function announce(
  { config, webhooks }: Announcer,
  tx: Tx,
  scope: Scope,
  turn: Turn,
  row: AlertRow,
): Promise<void> {
  const alert = toAlert(row, config.http.publicUrl);
  const { title, detail } = headline(turn, alert);
  const message = { title, lines: [alert.summary, detail].filter(Boolean), url: alert.url };
  await webhooks.publish(tx, scope, { type: `alert.${turn}`, data: { alert }, message });
}
