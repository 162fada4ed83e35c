import { flag, integer, MAX_TIMER_MS, section, setting, text, type Kind } from './kinds.js';

const language: Kind<'en' | 'zh-CN'> = {
  expected: 'en or zh-CN',
  parse: (value) => (['en', 'zh-CN'] as const).find((known) => known.toLowerCase() === value.toLowerCase()),
};

const publicPage: Kind<string> = {
  expected: 'an HTTPS URL with no user name or password',
  parse: (value) => (/^https:\/\/[^/@]+(\/|$)/i.test(value) && URL.canParse(value) ? value : undefined),
};

const SETTINGS = {
  SMARTPERFETTO_OUTPUT_LANGUAGE: setting(
    language,
    'en',
    'The language of answers, unless a request names one.',
  ),
  SMARTPERFETTO_AGENT_MAX_TOKENS: setting(
    integer(1),
    2_000_000,
    'The tokens, in and out and cached or not, after which a run calls its model no more.',
  ),
  SMARTPERFETTO_AGENT_TIMEOUT_MS: setting(
    integer(1, MAX_TIMER_MS),
    900_000,
    'The time after which a run calls its model no more.',
  ),
  SMARTPERFETTO_STRATEGIES_DIR: setting(text, undefined, 'A folder of further guidance for the model.'),
  SMARTPERFETTO_EXTERNAL_ISSUE_URL: setting(
    publicPage,
    undefined,
    'The page for a new issue, which [a draft](../topics/external-issues.md) links to.',
  ),
  FEATURE_AGENT_LOGS_API: setting(flag, true, "Serve the agent's `/logs`."),
};

export const agent = section(SETTINGS, (values) => ({
  agent: {
    language: values.SMARTPERFETTO_OUTPUT_LANGUAGE,
    budget: { tokens: values.SMARTPERFETTO_AGENT_MAX_TOKENS, ms: values.SMARTPERFETTO_AGENT_TIMEOUT_MS },
    strategiesDir: values.SMARTPERFETTO_STRATEGIES_DIR,
    issueUrl: values.SMARTPERFETTO_EXTERNAL_ISSUE_URL,
    servesLogs: values.FEATURE_AGENT_LOGS_API,
  },
}));
