// A message in Block Kit, for Slack's incoming webhooks.
import type { SlackPayload, SlackText } from '../../../schemas/generated/webhooks.js';
import { counted } from '../../analysis/format.js';
import { httpUrl } from '../../platform/settings/kinds.js';
import { cleanText } from '../../platform/text.js';

/** Slack refuses a whole message for a header or a section with more characters. */
const [HEADER_LENGTH, SECTION_LENGTH] = [150, 3000];
/** So that one long line leaves room for the others. */
const LINE_LENGTH = 600;
const ROOM_FOR_OMISSION = 40;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Plain text, which may come from users and traces. */
export interface Message {
  title: string;
  lines: string[];
  /** The event's page on this server. */
  url?: string;
}

/** Mentions and links are written between angle brackets. */
const escaped = (text: string): string => text.replaceAll(/[&<>]/g, (sign) => ENTITIES[sign] ?? sign);

/** One escaped line. With a break or a change of direction, a name could pass for a line of ours. */
function lineOf(text: string, length: number): string {
  const flat = cleanText(text).replaceAll(/[\p{Cc}\p{Bidi_Control}\s]+/gu, ' ');
  const line = escaped(flat.trim());
  if (line.length <= length) return line;
  // The cut may have gone through an entity or a surrogate pair.
  return `${line.slice(0, length - 1).replace(/&[a-z]*$|\p{Cs}$/u, '')}…`;
}

function sectionOf(texts: string[]): string {
  const lines = texts.map((text) => lineOf(text, LINE_LENGTH)).filter(Boolean);
  let length = 0;
  const shown = lines.filter((line) => (length += line.length + 1) <= SECTION_LENGTH - ROOM_FOR_OMISSION);
  if (shown.length < lines.length) shown.push(`… and ${counted(lines.length - shown.length, 'more line')}`);
  return shown.join('\n');
}

const plain = (text: string): SlackText => ({ type: 'plain_text', text, emoji: false });

function linkTo(url: string): SlackText {
  const target = httpUrl.parse(url) && escaped(new URL(url).href).replaceAll('|', '%7C');
  const link = target && `<${target}|Open in Tracehound>`;
  return link && link.length <= SECTION_LENGTH
    ? { type: 'mrkdwn', text: link, verbatim: true }
    : plain(lineOf(url, LINE_LENGTH));
}

export function slackPayload({ title, lines, url = '' }: Message): SlackPayload {
  const heading = lineOf(title, HEADER_LENGTH) || 'Tracehound';
  const blocks: SlackPayload['blocks'] = [
    { type: 'header', text: plain(heading) },
    { type: 'section', text: plain(sectionOf(lines)) },
    { type: 'section', text: linkTo(url) },
  ];
  return {
    text: heading,
    // Otherwise Slack looks in `text` for markup and for addresses to link.
    mrkdwn: false,
    parse: 'none',
    unfurl_links: false,
    unfurl_media: false,
    // It refuses an empty text.
    blocks: blocks.filter(({ text }) => text.text),
  };
}
