import fc from 'fast-check';
import { bodyOf } from '../../dist/services/webhooks/core/payload.js';
import { pauseAfter, retryDelay } from '../../dist/services/webhooks/core/retries.js';
import { newMessageId, newSecret, signedHeaders } from '../../dist/services/webhooks/core/signature.js';
import { slackPayload } from '../../dist/services/webhooks/core/slack.js';
import { checkedUrl, shownUrl } from '../../dist/services/webhooks/core/url.js';
import { verified } from '../support/receiver.js';
import t from '../support/tap.js';

const SEEDED = { seed: 18, numRuns: 200 };
const PAGE = 'https://perf.example/alerts/1';
const textsOf = (message) => slackPayload(message).blocks.map(({ text }) => text.text);

t.test("the specification's library accepts the signature of any text, and of no other", async (t) => {
  const [secret, other] = [newSecret(), newSecret()];
  const signed = (body) => ({
    body,
    headers: signedHeaders({ id: newMessageId(), body }, [secret], new Date()),
  });
  fc.assert(
    fc.property(
      fc.string({ unit: 'binary' }),
      (text) => verified(secret, signed(JSON.stringify([text])))[0] === text,
    ),
    SEEDED,
  );
  t.throws(() => verified(other, signed('{}')), /No matching signature/);
  t.throws(() => verified(secret, { ...signed('{}'), body: '{ }' }), /No matching signature/);
});

t.test('in Slack, text from a trace mentions nobody and links nowhere', async (t) => {
  const payload = slackPayload({
    title: '<!channel> got slower',
    lines: ['<@U024BE7LH> &amp; <https://evil.example|*Sign in*> :tada:', 'List<T>\nVerdict: \u202epass\0'],
    url: `${PAGE}?a=1&b=|><!here>`,
  });
  const plain = (text) => ({ type: 'plain_text', text, emoji: false });
  t.strictSame(payload, {
    text: '&lt;!channel&gt; got slower',
    mrkdwn: false,
    parse: 'none',
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: 'header', text: plain('&lt;!channel&gt; got slower') },
      {
        type: 'section',
        text: plain(
          '&lt;@U024BE7LH&gt; &amp;amp; &lt;https://evil.example|*Sign in*&gt; :tada:\nList&lt;T&gt; Verdict: pass',
        ),
      },
      {
        type: 'section',
        text: {
          type: 'mrkdwn',
          text: `<${PAGE}?a=1&amp;b=%7C%3E%3C!here%3E|Open in Tracehound>`,
          verbatim: true,
        },
      },
    ],
  });
  for (const url of ['/alerts/1', 'javascript:alert(1)'])
    t.strictSame(
      slackPayload({ title: 'a', lines: [], url }).blocks.at(-1).text,
      plain(url),
      `${url} is no link`,
    );
});

t.test("any message keeps to Slack's limits", async (t) => {
  const unit = fc.constantFrom('&', '<', '>', 'a', ' ', '\n', '😀', '启', '\ud83d', '&lt;');
  const text = fc
    .tuple(fc.string({ unit, maxLength: 8 }), fc.nat(200))
    .map(([some, times]) => some.repeat(times));
  const fits = (message) =>
    slackPayload(message).blocks.every(
      ({ type, text: { text } }) =>
        text.length > 0 &&
        text.length <= (type === 'header' ? 150 : 3000) &&
        text.isWellFormed() &&
        !/[<>]|&(?!amp;|lt;|gt;)/.test(text),
    );
  fc.assert(fc.property(fc.record({ title: text, lines: fc.array(text), url: text }), fits), SEEDED);

  const lines = Array(100).fill('x'.repeat(99));
  const shown = textsOf({ title: 'a', lines, url: PAGE })[1].split('\n');
  t.equal(shown.at(-1), `… and ${100 - (shown.length - 1)} more lines`);
  t.strictSame(textsOf({ title: ' ', lines: [''] }), ['Tracehound']);
});

t.test('a payload over 64 KiB is abridged, and says so', async (t) => {
  const payloadOf = (alert) => JSON.parse(bodyOf({ type: 'alert.opened', data: { alert } }, 'json', 'shop'));
  const small = { id: 'a', changes: Array(100).fill({ benchmark: 'b' }) };
  t.strictSame([payloadOf(small).data.alert, payloadOf(small).isAbridged], [small, undefined]);

  const name = '启'.repeat(5000);
  const large = payloadOf({
    id: 'a',
    url: PAGE,
    causes: Array(60).fill({ slice: name, path: Array(60).fill(name) }),
  });
  t.ok(Buffer.byteLength(JSON.stringify(large)) <= 65_536);
  t.hasStrict(large, { isAbridged: true, data: { alert: { id: 'a', url: PAGE } } });
  t.match(large.data.alert.causes[0].slice, /^启+$/);
});

t.test('retries slow down over about a day, with jitter', async (t) => {
  const delaysAt = (random) =>
    Array.from({ length: 20 }, (_, index) => retryDelay(index, random)).filter(Boolean);
  const hoursAt = (random) => Math.round(delaysAt(random).reduce((sum, delay) => sum + delay) / 3600);
  t.strictSame([delaysAt(0.5).length, delaysAt(0.5)[0]], [10, 5]);
  t.strictSame(
    delaysAt(0.5),
    delaysAt(0.5).sort((a, b) => a - b),
  );
  t.strictSame([0, 0.5, 1].map(hoursAt), [23, 26, 28]);
  t.not(retryDelay(3), retryDelay(3));
});

t.test('Retry-After is read in each of its forms, up to an hour', async (t) => {
  // The three dates are the examples of RFC 9110, section 5.6.7.
  const now = Date.UTC(1994, 10, 6, 8, 48, 37);
  for (const [status, header, seconds] of [
    [429, '120', 120],
    [500, '7', 7],
    [503, 'Sun, 06 Nov 1994 08:49:37 GMT', 60],
    [503, 'Sunday, 06-Nov-94 08:49:37 GMT', 60],
    [503, 'Sun Nov  6 08:49:37 1994', 60],
    [503, 'Sat, 05 Nov 1994 08:49:37 GMT', 0],
    [429, '9'.repeat(400), 3600],
    [429, '-1', 5],
    [502, null, 5],
    [500, 'soon', 0],
  ])
    t.equal(pauseAfter(status, header, now), seconds, `${status} ${header?.slice(0, 40)}`);
});

t.test('a URL is checked, and shown without its secrets', async (t) => {
  const whyNot = (url, ranges) => {
    try {
      return void checkedUrl(url, ranges);
    } catch ({ code }) {
      return code;
    }
  };
  for (const url of [
    '',
    'ftp://127.0.0.1/',
    'http://',
    'http://a:b@127.0.0.1/',
    'http://127.0.0.1/#a',
    'http://127.0.0.1/a\nb',
    'http://127.0.0.1/****',
  ])
    t.equal(whyNot(url), 'invalid_request', url);
  for (const host of ['127.0.0.1', '0x7f.1', '2130706433', '[::ffff:127.0.0.1]', 'LOCALHOST.'])
    t.strictSame(
      [[], ['127.0.0.1/32'], undefined].map((ranges) => whyNot(`http://${host}/`, ranges)),
      ['webhook_address_refused', undefined, undefined],
      host,
    );
  t.equal(checkedUrl(' HTTP://127.0.0.1/a?b\r\n').href, 'http://127.0.0.1/a?b');

  const shown = (url, format) => shownUrl(new URL(url), format);
  t.equal(shown('https://ci.example/hook', 'json'), 'https://ci.example/hook');
  t.equal(shown('https://ci.example/hook?token=a', 'json'), 'https://ci.example/hook?****');
  t.equal(shown('https://chat.example/hooks/a?b', 'slack'), 'https://chat.example/****');
  t.equal(shown('https://hooks.slack.com/services/T/B/a', 'json'), 'https://hooks.slack.com/****');
});
