import type { Alert, AlertList, AlertReply } from '../../schemas/generated/gates/alerts.js';
import { formatChange, formatValue } from '../../services/analysis/format.js';
import { describeCause, gateWording as words } from '../../services/gates/core/index.js';
import { ciVariables, loadConfig } from '../../services/platform/config.js';
import { messageOf } from '../../services/platform/errors.js';
import { findJob } from '../ci/systems.js';
import { findRepository } from '../git/git.js';
import { serverClient, type Call } from '../server-client.js';
import { pageOn, type ServerOptions } from '../server-options.js';
import { formatTable, plain, styled } from '../terminal.js';

const MAX_PAGE = 100;
const COLOURS = { open: 'red', accepted: 'yellow', fixed: 'green' } as const;

export interface ListOptions extends ServerOptions {
  branch?: string;
  state?: string;
  limit: number;
}

const serverOf = ({ server }: ServerOptions): string =>
  server ?? `http://127.0.0.1:${loadConfig().http.port}`;

async function ask<Reply>(options: ServerOptions, route: string, call?: Call): Promise<Reply> {
  const client = serverClient(serverOf(options), loadConfig().access.operatorKey);
  return (await (
    await client(`/api/workspaces/${encodeURIComponent(options.workspace)}/alerts${route}`, call)
  ).json()) as Reply;
}

const print = (options: ServerOptions, reply: object, text: () => string): void =>
  console.log(options.json ? JSON.stringify(reply, null, 2) : text());

const percentOf = ({ deltaPct }: Pick<Alert, 'deltaPct'>): string | undefined =>
  deltaPct === null ? undefined : formatChange(deltaPct, '%');

const rangeOf = ({
  lastGoodCommit,
  firstBadCommit,
}: Pick<Alert, 'lastGoodCommit' | 'firstBadCommit'>): string =>
  [lastGoodCommit, firstBadCommit].map(words.shortCommit).join('..');

export async function list(options: ListOptions): Promise<void> {
  const { branch, state, limit } = options;
  const alerts: Alert[] = [];
  let cursor: string | undefined;
  do {
    const wanted = { branch, state, cursor, limit: String(Math.min(MAX_PAGE, limit - alerts.length)) };
    const query = new URLSearchParams(
      Object.entries(wanted).filter((entry): entry is [string, string] => Boolean(entry[1])),
    );
    const page = await ask<AlertList>(options, `?${query.toString()}`);
    alerts.push(...page.alerts);
    cursor = page.nextCursor;
  } while (cursor !== undefined && alerts.length < limit);

  const rows = alerts.map((alert) => [
    alert.id,
    alert.state,
    alert.branch,
    words.titleOf({ name: alert.benchmark, device: alert.device }),
    alert.changes[0]?.label ?? alert.metricKey,
    percentOf(alert),
    rangeOf(alert),
    alert.author,
  ]);
  const headings = ['Alert', 'State', 'Branch', 'Benchmark', 'Metric', 'Change', 'Commits', 'Author'];
  print(options, { success: true, alerts, nextCursor: cursor }, () =>
    rows.length > 0 ? formatTable(headings, rows) : 'There are no such alerts.',
  );
  if (cursor !== undefined) console.error('There are more. Raise --limit to see them.');
}

function describeState({ id, state, acceptedBy, reason, fixedCommit }: Alert): string {
  const accepted = `${acceptedBy ? ` by ${acceptedBy}` : ''}${reason ? `: ${reason}` : ''}`;
  const detail = state === 'accepted' ? accepted : fixedCommit ? ` by ${words.shortCommit(fixedCommit)}` : '';
  return `${plain(id)} is ${styled(COLOURS[state], state)}${plain(detail)}`;
}

function formatAlert(alert: Alert, options: ServerOptions): string {
  const rows = alert.changes.map((change) => [
    words.titleOf({ name: change.benchmark, device: change.device }),
    change.label,
    formatValue(change.before, change.unit),
    formatValue(change.after, change.unit),
    percentOf(change),
    change.kind,
    rangeOf(change),
    change.fixedCommit && words.shortCommit(change.fixedCommit),
  ]);
  const causes = alert.causes.flatMap((cause) => [
    `  - ${plain(describeCause(cause))}`,
    ...words.describeSuspects(cause).map((sentence) => `    ${plain(sentence)}`),
  ]);
  return [
    `${describeState(alert)}\n${plain(alert.summary)}`,
    formatTable(['Benchmark', 'Metric', 'Before', 'After', 'Change', 'Kind', 'Commits', 'Fixed by'], rows),
    causes.join('\n'),
    plain(pageOn(serverOf(options), alert.url)),
  ]
    .filter(Boolean)
    .join('\n\n');
}

async function addLeads({ causes, lastGoodCommit: from, firstBadCommit: to }: Alert): Promise<string[]> {
  if (causes.length === 0) return [];
  const git = await findRepository(findJob(ciVariables())?.workspace);
  if (!git) return ["Run this in the app's checkout to see which code may have made the causes."];
  const { nameSuspects } = await import('../suspects/suspects.js');
  return nameSuspects(
    git,
    causes.map((cause) => ({ cause, from, to })),
  );
}

export async function show(id: string, options: ServerOptions): Promise<void> {
  const reply = await ask<AlertReply>(options, `/${encodeURIComponent(id)}`);
  const notes = await addLeads(reply.alert).catch((error: unknown) => [
    `No code is named. ${messageOf(error)}`,
  ]);
  print(options, reply, () => formatAlert(reply.alert, options));
  for (const note of notes) console.error(plain(note));
}

async function change(id: string, action: string, options: ServerOptions, json?: object): Promise<void> {
  const reply = await ask<AlertReply>(options, `/${encodeURIComponent(id)}/${action}`, {
    method: 'POST',
    json,
  });
  print(options, reply, () => describeState(reply.alert));
}

export const accept = (id: string, options: ServerOptions & { reason: string }): Promise<void> =>
  change(id, 'accept', options, { reason: options.reason });

export const reopen = (id: string, options: ServerOptions): Promise<void> => change(id, 'reopen', options);
