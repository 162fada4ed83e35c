// The named sets of questions on real traces, in questions/. docs/topics/agent-evaluation.md describes their fields.
import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { readData } from '../test/support/real-data.js';
import { judge } from './judge.js';

const FOLDER = new URL('questions/', import.meta.url);
const GOAL = { right: 0.8, misleading: 0.05 };

export const SET_NAMES = readdirSync(FOLDER).map((file) => file.replace(/\.yaml$/, ''));

/** A set's questions by name. Like a case's, a `trace` is a function that gives the file's bytes. */
export function readSet(name) {
  const { traces, questions } = parse(readFileSync(new URL(`${name}.yaml`, FOLDER), 'utf8'));
  const readers = new Map(Object.entries(traces).map(([key, path]) => [key, () => readData(path)]));
  return Object.fromEntries(
    Object.entries(questions).map(([id, known]) => [id, { ...known, trace: readers.get(known.trace) }]),
  );
}

/** How the runner marks each answer of a set, and sums them up. */
export const setMarking = {
  mark(known, result) {
    const label = judge(known, result?.conclusion);
    const expected =
      known.expects === 'absent'
        ? 'that the trace cannot tell'
        : `${known.answers.join(' or ')} (${known.unit ?? known.expects})`;
    return { label, remarks: label === 'right' ? [] : [`expected ${expected}`] };
  },

  sumUp(marks) {
    const count = (outcome) => marks.filter(({ label }) => label === outcome).length;
    const share = (outcome) => count(outcome) / marks.length;
    const parts = ['right', 'declined', 'misleading'].map(
      (outcome) => `${count(outcome)} ${outcome} (${(100 * share(outcome)).toFixed(1)}%)`,
    );
    return {
      summary: `Of ${marks.length}: ${parts.join(', ')}.`,
      hasPassed: share('right') >= GOAL.right && share('misleading') <= GOAL.misleading,
    };
  },
};
