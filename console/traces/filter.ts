// Which traces a list shows, and a batch of "all that match" takes.
import { Type, type Static } from 'typebox';
import type { Html } from '../../services/analysis/html/html.js';
import type { TraceFilter } from '../../services/traces/index.js';
import { button, filters, input, linkButton, select } from '../kit/controls.js';
import type { View } from '../kit/view.js';
import { CONTENTS } from './contents.js';

const MAX_SEARCH_LENGTH = 300;

export const Filter = Type.Object({
  q: Type.Optional(Type.String({ maxLength: MAX_SEARCH_LENGTH })),
  holds: Type.Optional(Type.Enum(Object.keys(CONTENTS))),
  from: Type.Optional(Type.Enum(['uploads', 'builds'])),
});
export type Filter = Static<typeof Filter>;

export const isFiltered = ({ q, holds, from }: Filter): boolean => Boolean(q ?? holds ?? from);

export const toTraceFilter = ({ q, holds, from }: Filter): TraceFilter => ({
  search: q,
  holds,
  isOfBuild: from && from === 'builds',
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
    button('Filter', 'plain'),
    isFiltered(filter) && linkButton('Clear', view.to(['traces']), 'quiet'),
  ]);
