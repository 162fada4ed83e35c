// Shows the text that was left out and is still there, and offers to leave out what holds it.
import type { ReplayPreview } from '../../schemas/generated/replay/replay.js';
import { counted } from '../../services/analysis/format.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { folded, list, note } from '../../services/analysis/html/page.js';
import { distinct } from '../../services/platform/collections.js';
import { leaksOf } from '../../services/replay/core/index.js';
import { button, checkbox, hidden } from '../kit/controls.js';
import type { View } from '../kit/view.js';
import { sessionValue } from './choice.js';

const SHOWN_LENGTH = 160;

const quoted = (text: string): Content => html`<code>${text}</code>`;

export function leaks(view: View, preview: ReplayPreview): Content {
  const { run_id, files, selection_summary } = preview.inventory;
  const { selection, excluded_records } = selection_summary;
  const { copies, quotations, unlisted } = leaksOf(preview);
  if (copies.length + quotations.length + unlisted === 0)
    return (
      excluded_records > 0 &&
      note(
        'good',
        'No 32 characters in a row of what you left out are in the replay. Shorter text and paraphrases are not looked for.',
      )
    );

  function offer(holders: string[], what: Content): Content {
    const records = distinct(holders).filter((id) => !files.some(({ path }) => path === id));
    return checkbox(html`<b>${counted(records.length, 'record')}</b> with ${what}`, {
      name: 'record',
      value: records.join(' '),
    });
  }
  const found = [
    copies.length > 0 && offer(copies.flat(), 'the very body of one that is out'),
    quotations.map(({ holders, passages: [first = '', ...others] }) => [
      offer(holders, quoted(first.slice(0, SHOWN_LENGTH))),
      (others.length > 0 || first.length > SHOWN_LENGTH) &&
        folded(`${counted(others.length + 1, 'passage')} in full`, list([first, ...others].map(quoted))),
    ]),
    unlisted > 0 &&
      html`<p>There are ${unlisted} more repetitions. Leave out the records above to see them.</p>`,
  ];
  return [
    note(
      'wait',
      'Some text that you left out is still there, since kept records repeat it. Expect that of ids, hashes and SQL, which the tables of a trace share.',
    ),
    view.form({ action: view.to(['runs', run_id, 'replay']) }, [
      hidden('session', sessionValue(selection)),
      selection.exclude_categories?.map((category) => hidden('category', category)),
      hidden('record', selection.exclude_records?.join(' ')),
      html`<div class="leaks">${found}</div>`,
      button('Leave out the ticked records too', 'plain'),
    ]),
  ];
}
