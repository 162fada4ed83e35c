// Shows a trace's tags, and changes those of the traces that were chosen in their list.
import type { Tags } from '../../schemas/generated/common.js';
import { tagTrace } from '../../schemas/generated/traces.js';
import { requirePermission } from '../../services/access/index.js';
import { counted } from '../../services/analysis/format.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { distinct } from '../../services/platform/collections.js';
import { parseTags } from '../../services/traces/index.js';
import { button, checkbox, linkButton, textArea } from '../kit/controls.js';
import { standingFor, type Pages } from '../kit/pages.js';
import { link, title } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { tagsIn, type Filter } from './filter.js';
import { chosenFields, chosenIn } from './selection.js';

const textsOf = (tags: Tags): string[] => Object.entries(tags).map((pair) => pair.join('='));

/** Each narrows the list to the traces that have it too. */
export function tagLinks(view: View, tags: Tags, filter: Filter = {}): Content {
  const { q, holds, from } = filter;
  const narrowed = (text: string): string =>
    view.to(['traces'], { q, holds, from, tag: distinct([...tagsIn(filter), text]) });
  const links = textsOf(tags).map((text) => link(text, narrowed(text)));
  return links.length > 0 && html`<span class="tags">${links}</span>`;
}

/** It starts with the tags that all the traces share. */
function tagForm(view: View, ids: string[], all: Tags[]): Content {
  const [first = [], ...others] = all.map(textsOf);
  const shared = first.filter((text) => others.every((texts) => texts.includes(text)));
  const keys = distinct(all.flatMap((tags) => Object.keys(tags))).sort();
  return view.form({ action: view.to(['traces', 'tags']) }, [
    chosenFields(ids),
    textArea(
      'Tags to set',
      {
        name: 'set',
        value: shared.join('\n'),
        rows: 6,
        class: 'code',
        spellcheck: 'false',
        autofocus: true,
        placeholder: 'version=4.2',
      },
      'One KEY=VALUE on each line. Other tags stay, unless you remove them below.',
    ),
    keys.map((key) => checkbox(html`Remove <code>${key}</code>`, { name: 'remove', value: key })),
    html`<div class="row">${button('Save the tags')}${linkButton('Back to the traces', view.to(['traces']), 'quiet')}</div>`,
  ]);
}

export const tagPages: Pages<'traces'> = (app, { traces }) => {
  app.post('/traces/tags', standingFor(tagTrace), async (request, reply) => {
    const { actor, form, view } = request;
    const ids = await chosenIn(traces, request);
    const them = counted(ids.length, 'trace');
    if (!form.fields.has('set')) {
      requirePermission(actor, 'trace:read');
      const all: Tags[] = [];
      for (const id of ids) all.push((await traces.get(actor, id)).tags);
      return reply.page({ title: `Tag ${them}`, section: 'Traces' }, [
        title(`Tag ${them}`),
        tagForm(view, ids, all),
      ]);
    }
    const changes = {
      ...parseTags(
        form
          .text('set')
          ?.split('\n')
          .filter((line) => line.trim()),
      ),
      ...Object.fromEntries(form.fields.getAll('remove').map((key) => [key, null])),
    };
    await traces.tag(actor, ids, changes);
    return reply.seeOther(view.to(['traces']), `The tags of ${them} were saved.`);
  });
};
