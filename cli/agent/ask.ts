import {
  answer,
  doubtsIn,
  Inquiry,
  loadStrategies,
  openTrace,
  sayIn,
  strategiesFor,
  toAnswerBody,
  type Emit,
  type Language,
  type OpenTrace,
} from '../../services/agent/core/index.js';
import { startAnalysis } from '../../services/analysis/analysis.js';
import { requireAi } from '../../services/platform/ai-policy.js';
import { loadConfig } from '../../services/platform/config.js';
import { CodedError } from '../../services/platform/errors.js';
import { modelFromEnvironment } from '../../services/platform/models/environment.js';
import { localSkills } from '../local-skills.js';
import { localTrace, mappingIfGiven } from '../local-trace.js';
import { fetchForModels } from '../network.js';
import type { SkillOptions } from '../skill-options.js';
import { plain } from '../terminal.js';
import { formatAnswer } from './answer-text.js';

const MAX_PROGRESS_LENGTH = 120;

export interface AskOptions extends SkillOptions {
  reference?: string;
  referenceMapping?: string;
  language?: Language;
  quick?: boolean;
  model: boolean;
  json?: boolean;
}

const report = (text: string): void => console.error(plain(text).slice(0, MAX_PROGRESS_LENGTH));

/** A model's own words are not shown until they are checked, so progress is its tool calls. */
const showProgress: Emit = (type, data) => {
  if (type === 'progress') report(`  ${(data as { message: string }).message}`);
  if (type !== 'agent_task_dispatched') return;
  const { toolName, args } = data as { toolName: string; args?: Record<string, unknown> };
  const subject = args?.skillId ?? args?.sql ?? args?.query;
  report(`  ${toolName} ${typeof subject === 'string' ? subject.replaceAll(/\s+/g, ' ') : ''}`.trimEnd());
};

/** JSON leaves the C1 controls as they are, and some terminals obey them. */
const toJson = (value: object): string =>
  JSON.stringify(value, null, 2).replaceAll(
    /[\x7f-\x9f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );

export async function ask(path: string, words: string, options: AskOptions): Promise<void> {
  const query = words.trim();
  if (!query) throw new CodedError('QUERY_REQUIRED', 'Give a question after the trace.');
  if (options.referenceMapping && options.reference === undefined)
    throw new CodedError('invalid_request', '--reference-mapping goes with --reference.');
  const config = loadConfig();
  requireAi(config.ai, 'agent_analyze');
  const model = options.model ? modelFromEnvironment(config, fetchForModels) : undefined;
  const language = options.language ?? config.agent.language;
  const say = sayIn(language);
  const { catalog } = await localSkills(options);
  const guidance = model && strategiesFor(query, await loadStrategies(config.agent.strategiesDir), catalog);

  const analysis = await startAnalysis(config.engine, catalog);
  try {
    const open = async (file: string, mapping?: string): Promise<OpenTrace> => {
      report(`${say('Loading')} ${file}`);
      const trace = await localTrace(analysis, file, await mappingIfGiven(mapping));
      return openTrace(analysis, { ...trace, id: file });
    };
    const current = await open(path, options.mapping);
    const reference =
      options.reference === undefined ? undefined : await open(options.reference, options.referenceMapping);
    const inquiry = new Inquiry({ catalog, current, reference }, new AbortController().signal, showProgress);

    report(say(`Asking ${model?.name ?? 'the built-in analyst'}`));
    const mode = options.quick ? 'quick' : 'full';
    const question = { query, language, mode, packageName: options.package, guidance } as const;
    const result = await answer(inquiry, question, model, config.agent.budget);
    const body = toAnswerBody(inquiry, result, false);
    const { checkedClaimCount, unsupportedClaimCount } = body.claimVerificationResult;

    report(say(`Claims checked: ${checkedClaimCount}. Unsupported: ${unsupportedClaimCount}.`));
    for (const doubt of new Set(doubtsIn(body.claimSupport)))
      console.error(plain(`${say('Unconfirmed')}: ${doubt}`));
    console.error();
    console.log(
      options.json
        ? toJson({ success: !result.stop, model: model?.name ?? null, ...body })
        : formatAnswer(result.text, inquiry.evidence, language),
    );
    if (result.stop) process.exitCode = 1;
  } finally {
    await analysis.engine.close();
  }
}
