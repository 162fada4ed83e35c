// The fields of a profile that people set. Tuning and custom headers are left to the API, and stay as they are.
import type { ProviderProfile } from '../../schemas/generated/providers.js';
import type { Content } from '../../services/analysis/html/html.js';
import { connectionInUse, TEMPLATES } from '../../services/providers/index.js';
import { checkbox, input } from '../kit/controls.js';
import type { Form } from '../kit/forms.js';

export type Draft = Pick<ProviderProfile, 'name' | 'type' | 'models' | 'connection'>;

export const providerPath = (...rest: string[]): string[] => ['settings', 'providers', ...rest];

const compatible = (name: string, agentRuntime: string): Draft => ({
  name,
  type: 'custom',
  models: { primary: '', light: '' },
  connection: { agentRuntime },
});

/** What a new profile starts from, by the value that chooses it. */
export const DRAFTS: Map<string, Draft> = new Map([
  ...TEMPLATES.map(({ type, displayName: name, defaultModels: models }): [string, Draft] => [
    type,
    { name, type, models, connection: {} },
  ]),
  ['like_openai', compatible("Another, with OpenAI's protocol", 'openai-agents-sdk')],
  ['like_anthropic', compatible("Another, with Anthropic's protocol", 'claude-agent-sdk')],
]);

export function providerFields(draft: Draft, isNew: boolean): Content {
  const { baseUrl, keyField } = connectionInUse(draft);
  const mask = draft.connection[keyField];
  const isBlank = isNew && draft.type === 'custom';
  return [
    input('Name', { name: 'name', value: isBlank ? '' : draft.name, required: true, maxlength: 200 }),
    input('Base URL', { name: 'baseUrl', type: 'url', value: isBlank ? '' : baseUrl, required: true }),
    input(
      'API key',
      { name: 'key', type: 'password', autocomplete: 'new-password', placeholder: mask },
      mask
        ? 'Leave it blank to keep the stored one. Another host needs it again.'
        : 'It is stored encrypted, and never shown again.',
    ),
    mask && checkbox('Remove the stored key', { name: 'removesKey' }),
    input(
      'Primary model',
      { name: 'primary', value: draft.models.primary, required: true },
      'It answers questions, and must be able to call tools.',
    ),
    input(
      'Light model',
      { name: 'light', value: draft.models.light },
      'It writes summaries. If it is blank, the primary one does.',
    ),
  ];
}

/** The connection holds only what differs from `draft`. */
export function changeIn(
  { text }: Form,
  draft: Draft,
): { name?: string; models: object; connection: object } {
  const { baseUrl, urlField, keyField } = connectionInUse(draft);
  return {
    name: text('name'),
    models: { primary: text('primary'), light: text('light') ?? text('primary') },
    connection: {
      [urlField]: text('baseUrl') === baseUrl ? undefined : text('baseUrl'),
      [keyField]: text('key') ?? (text('removesKey') && ''),
    },
  };
}
