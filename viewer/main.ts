import { STYLE } from '../services/analysis/html/style.js';
import { isKept, type ArchivedRecord } from '../services/replay/core/format.js';
import { banner } from './banner.js';
import { blocksOf, card, gap } from './cards.js';
import { element, muted, paged, type Child } from './dom.js';
import { loadRecords } from './load.js';
import { indexRecords, recordsIn, search, sessionOf, TABS, type Replay } from './replay.js';
import { VIEWER_STYLE } from './style.js';
import { citationIn, type Citation } from './text.js';
import { say } from './words.js';

const BLOCKS_PER_PAGE = 100;
const TYPING_PAUSE_MS = 150;

function list(replay: Replay, records: ArchivedRecord[], className = ''): Child {
  const blocks = blocksOf(records);
  if (blocks.length === 0) return muted(say('Nothing here.'));
  const holder = element('div', { className });
  const more = paged(holder, { total: blocks.length, size: BLOCKS_PER_PAGE }, (start, end) =>
    blocks.slice(start, end).map((block) => (Array.isArray(block) ? gap(block) : card(replay, block))),
  );
  return [holder, more];
}

function cited(replay: Replay, citation: Citation): Child {
  const record = replay.evidence.get(citation.evidenceId);
  if (!record)
    return element(
      'p',
      { className: 'gap' },
      say('Evidence {0} is not in this replay.', citation.evidenceId),
    );
  return isKept(record) ? card(replay, record, citation) : gap([record]);
}

function start(replay: Replay, main: HTMLElement): void {
  const tabs = Object.keys(TABS).filter((tab) => recordsIn(replay, tab).length > 0);
  const links = tabs.map((tab) => element('a', { href: `#${tab}` }, say(tab)));
  const hint = say('Search all records');
  const query = element('input', { type: 'search', placeholder: hint, ariaLabel: hint });
  const sessions = replay.sessions.map((session) => new Option(session));
  const picker = element(
    'select',
    { ariaLabel: say('Session') },
    new Option(say('All sessions'), ''),
    sessions,
  );
  main.before(element('nav', {}, links, query, sessions.length > 1 && picker));

  // A gap does not say which session it was in, so it stands in all.
  const isInSession = (record: ArchivedRecord): boolean =>
    picker.selectedIndex === 0 ||
    !isKept(record) ||
    sessionOf(record) === replay.sessions[picker.selectedIndex - 1];

  function content(tab: string, citation?: Citation): Child {
    if (query.value) {
      const found = search(replay, query.value).filter(isInSession);
      return [muted(say('Matching records: {0}', found.length)), found.length > 0 && list(replay, found)];
    }
    return citation
      ? cited(replay, citation)
      : list(replay, recordsIn(replay, tab).filter(isInSession), tab.toLowerCase());
  }

  function show(): void {
    const citation = citationIn(location.hash);
    const tab = citation ? 'Evidence' : (tabs.find((name) => `#${name}` === location.hash) ?? tabs[0] ?? '');
    for (const [index, link] of links.entries())
      link.ariaCurrent = !query.value && tabs[index] === tab ? 'page' : null;
    main.replaceChildren(element('div', {}, content(tab, citation)));
    main.querySelector('.cited')?.scrollIntoView({ block: 'center', inline: 'center' });
  }

  function leaveSearch(): void {
    query.value = '';
    show();
  }

  let pause: number | undefined;
  query.addEventListener('input', () => {
    window.clearTimeout(pause);
    pause = window.setTimeout(show, TYPING_PAUSE_MS);
  });
  picker.addEventListener('change', show);
  for (const link of links)
    link.addEventListener('click', () => link.hash === location.hash && leaveSearch());
  addEventListener('hashchange', leaveSearch);
  show();
}

const main = element('main');
document.title = say('Replay of a run: {0}', say(replayCatalog.run.kind));
document.head.append(element('style', {}, STYLE + VIEWER_STYLE));
document.body.append(banner(replayCatalog), main);
loadRecords((progress) => main.replaceChildren(muted(progress))).then(
  (records) => start(indexRecords(records), main),
  (error: Error) =>
    main.replaceChildren(element('p', { className: 'note bad', role: 'alert' }, error.message)),
);
