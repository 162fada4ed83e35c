// Which traces a list shows, and a batch of "all that match" takes.
import { Type, type Static } from 'typebox';
import { TagTexts } from '../../schemas/generated/traces.js';
import type { Html } from '../../services/analysis/html/html.js';
import { parseTags, type TraceFilter } from '../../services/traces/index.js';
import { button, filters, input, linkButton, select } from '../kit/controls.js';
import type { View } from '../kit/view.js';
import { CONTENTS } from './contents.js';

const MAX_SEARCH_LENGTH = 300;

export const Filter = Type.Object({
  q: Type.Optional(Type.String({ maxLength: MAX_SEARCH_LENGTH })),
  holds: Type.Optional(Type.Enum(Object.keys(CONTENTS))),
  from: Type.Optional(Type.Enum(['uploads', 'builds'])),
  tag: Type.Optional(TagTexts),
});
export type Filter = Static<typeof Filter>;

export const tagsIn = ({ tag = [] }: Filter): string[] => [tag].flat().filter((text) => text.trim());

export const isFiltered = ({ q, holds, from, tag }: Filter): boolean =>
  Boolean(q ?? holds ?? from ?? tagsIn({ tag })[0]);

export const toTraceFilter = ({ q, holds, from, tag }: Filter): TraceFilter => ({
  search: q,
  holds,
  isOfBuild: from && from === 'builds',
  tags: parseTags(tagsIn({ tag })),
});

export const filterForm = (view: View, filter: Filter): Html =>
  filters(view.to(['traces']), [
    input('Search', {
      name: 'q',
      type: 'search',
      value: filter.q,
      maxlength: MAX_SEARCH_LENGTH,
      placeholder: 'Name, id or SHA-256',
    }),
    select('Holds', { name: 'holds', value: filter.holds }, [['', 'anything'], ...Object.entries(CONTENTS)]),
    select('Source', { name: 'from', value: filter.from }, [
      ['', 'any'],
      ['uploads', 'uploaded alone'],
      ['builds', 'part of a build'],
    ]),
    (tagsIn(filter).length > 0 ? tagsIn(filter) : ['']).map((value) =>
      input('Tag', {
        name: 'tag',
        value,
        placeholder: 'version=4.2',
        pattern: '[^=]+=.+',
        title: 'KEY=VALUE',
      }),
    ),
    button('Filter', 'plain'),
    isFiltered(filter) && linkButton('Clear', view.to(['traces']), 'quiet'),
  ]);
