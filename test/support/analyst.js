// The built-in analyst on the real engine, with no server.
import { answer } from '../../dist/services/agent/core/answer.js';
import { Inquiry } from '../../dist/services/agent/core/inquiry.js';
import { sharedEngine } from './engine.js';

/** Asks each question in one session, and gives the last answer. */
async function ask(t, workbench, queries) {
  const inquiry = new Inquiry(workbench, new AbortController().signal);
  const history = queries.slice(0, -1).map((query) => ({ query, answer: '', skillIds: [] }));
  const query = queries.at(-1);
  const language = /\p{sc=Han}/u.test(query) ? 'zh-CN' : 'en';
  const { text, certainty = 1, claims } = await answer(inquiry, { query, language, mode: 'quick', history });
  t.strictSame(
    claims.filter(({ status }) => status === 'unsupported'),
    [],
    query,
  );
  return { text: text.replaceAll(/ ?\[ev_[^\]]*]/g, ''), certainty };
}

/** Gives a function that holds the answers to `[questions, pattern]` cases on this trace to one certainty. */
export async function askingOn(trace) {
  const engine = await sharedEngine();
  const workbench = { catalog: engine.catalog, current: await engine.opened(trace) };
  return async (t, certainty, cases) => {
    for (const [questions, text] of cases) {
      const got = await ask(t, workbench, [questions].flat());
      t.match(got.text, text, JSON.stringify(questions));
      t.equal(got.certainty, certainty, JSON.stringify(questions));
    }
  };
}
