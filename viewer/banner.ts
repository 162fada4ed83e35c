import { INVENTORY_PATH, type ReplayCatalog } from '../services/replay/core/format.js';
import { badge, formatTime } from './cards.js';
import { element, muted } from './dom.js';
import { isChinese, say } from './words.js';

export function banner({ run, exported_at, scope, summary }: ReplayCatalog): HTMLElement {
  const [language, name] = isChinese ? ['en', 'English'] : ['zh-CN', '简体中文'];
  const other = element('a', { href: `../${language}/index.html`, lang: language }, name);
  other.addEventListener('click', () => (other.hash = location.hash));
  const reasons = Object.entries(summary.exclusion_reasons).map(([reason, count]) =>
    say('{0} {1}', count, say(reason)),
  );
  const sentences = [
    say(
      'An unsigned copy of {0}. Records kept: {1}.',
      say(scope === 'session' ? 'one session' : scope),
      summary.included_records,
    ),
    reasons.length > 0 && say('Left out: {0}.', reasons.join(isChinese ? '，' : ', ')),
    say('Check it with “tracehound replay verify”.'),
  ];
  return element(
    'header',
    {},
    element(
      'div',
      { className: 'top' },
      element('h1', {}, say('Replay of a run: {0}', say(run.kind))),
      other,
    ),
    muted(
      badge(run.status),
      ` ${run.id} · `,
      say(
        run.kind === 'import' ? 'Imported on {0}, exported on {1}' : 'Run on {0}, exported on {1}',
        formatTime(run.created_at),
        formatTime(exported_at),
      ),
    ),
    element(
      'p',
      { className: `note ${reasons.length > 0 ? 'wait' : 'idle'}` },
      `${sentences.filter(Boolean).join(isChinese ? '' : ' ')} `,
      element('a', { href: `../${INVENTORY_PATH}` }, say('Inventory')),
    ),
  );
}
