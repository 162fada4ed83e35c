import type { SmartScenePreview } from '../../schemas/generated/scenes/scenes.js';
import { distinct } from '../platform/collections.js';
import type { RunContext } from '../runs/index.js';
import type { StoryEvent } from '../scenes/core/index.js';
import type { Scenes } from '../scenes/index.js';
import { sayIn } from './core/chinese/index.js';
import type { SkillCall } from './core/fieldwork.js';
import { findingsOf, hasMeasured } from './core/findings.js';
import type { Inquiry } from './core/inquiry.js';
import type { Draft } from './core/question.js';
import type { Language } from './core/wording.js';
import { escapeMarkdown } from '../platform/text.js';
import { summaryOf as citedSummary } from './core/quoting.js';
import { writeUp } from './core/write-up.js';
import type { Task } from './requests.js';

const MAX_NAMED = 10;

const WORDS = {
  en: {
    found: 'Scenes in this trace:',
    none: 'No scene was found in this trace.',
    next: 'Choose among them with smartSelection.',
    leftOut:
      'This answer leaves out some of the chosen scenes, because a run takes only the worst, or their jobs failed:',
    healthy: 'No check found a problem in these',
    nothing: 'None of the chosen scenes can be analysed.',
  },
  'zh-CN': {
    found: '这份 trace 中的场景：',
    none: '这份 trace 中未发现场景。',
    next: '请用 smartSelection 选择。',
    leftOut: '本回答未涵盖部分所选场景（每次只分析最严重的场景，或其任务失败）：',
    healthy: '以下场景未发现问题',
    nothing: '所选场景均无法分析。',
  },
};

/** Each scene under its id. Of several, those with nothing to report get a line each. */
function byScene(inquiry: Inquiry, scenes: { id: string; call: SkillCall }[], language: Language): string {
  const healthy = scenes.filter(
    ({ call }) => scenes.length > 1 && hasMeasured(call) && findingsOf(call).length === 0,
  );
  const lines = healthy.map(
    ({ id, call }) => `- ${escapeMarkdown(id)}: ${citedSummary(inquiry, call, language)}`,
  );
  return [
    ...scenes
      .filter((scene) => !healthy.includes(scene))
      .map(({ id, call }) => `# ${escapeMarkdown(id)}\n\n${writeUp(inquiry, { main: [call] }, language)}`),
    ...(lines.length > 0 ? [`# ${WORDS[language].healthy}`, lines.join('\n')] : []),
  ].join('\n\n');
}

/** The smart preset: an inventory of the trace's scenes, or the findings of the chosen ones. It needs no model. */
export async function smartDraft(
  scenes: Scenes,
  context: RunContext<StoryEvent>,
  inquiry: Inquiry,
  smart: NonNullable<Task['smart']>,
  language: Language,
): Promise<{ draft: Draft; preview: SmartScenePreview; closing: StoryEvent[] }> {
  const { preview, analyses, leftOut, closing } = await scenes.smart(context, {
    traceId: inquiry.workbench.current?.id ?? '',
    ...smart,
  });
  const words = WORDS[language];
  const types = distinct(
    preview.scenes.map(({ sceneType }) => escapeMarkdown(sayIn(language)(sceneType).replaceAll('_', ' '))),
  );
  const inventory = types.length > 0 ? `${words.found} ${types.join(', ')}. ${words.next}` : words.none;
  const chosen = analyses.map(({ scene, params, analysed, taskId }) => ({
    id: scene.id,
    call: inquiry.adopt({ side: 'current', params, analysed }, taskId),
  }));
  const names = leftOut.slice(0, MAX_NAMED).map(({ id }) => escapeMarkdown(id));
  if (leftOut.length > MAX_NAMED) names.push('…');
  const caveat = names.length > 0 ? `${words.leftOut} ${names.join(', ')}\n\n` : '';
  const findings = chosen.length > 0 ? caveat + byScene(inquiry, chosen, language) : words.nothing;
  return {
    preview,
    closing,
    draft: { kind: 'answered', text: smart.action === 'preview' ? inventory : findings, rounds: 1 },
  };
}
