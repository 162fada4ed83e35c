import type { SmartScenePreview } from '../../schemas/generated/scenes.js';
import { literal, writeUp, type Draft, type Inquiry, type Language } from '../analysis/index.js';
import { distinct } from '../platform/collections.js';
import type { RunContext } from '../runs/index.js';
import type { Scenes } from '../scenes/index.js';
import type { Task } from './requests.js';

const WORDS = {
  en: {
    found: 'Scenes in this trace:',
    none: 'No scene was found in this trace.',
    next: 'Choose among them with smartSelection.',
    nothing: 'None of the chosen scenes can be analysed.',
  },
  'zh-CN': {
    found: '这份 trace 中的场景：',
    none: '这份 trace 中未发现场景。',
    next: '请用 smartSelection 选择。',
    nothing: '所选场景均无法分析。',
  },
};

/** The smart preset: an inventory of the trace's scenes, or the findings of the chosen ones. It needs no model. */
export async function smartDraft(
  scenes: Scenes,
  context: RunContext,
  inquiry: Inquiry,
  smart: NonNullable<Task['smart']>,
  language: Language,
): Promise<{ draft: Draft; preview: SmartScenePreview }> {
  const { preview, analyses } = await scenes.smart(context, {
    traceId: inquiry.workbench.current?.id ?? '',
    ...smart,
  });
  const words = WORDS[language];
  const types = distinct(preview.scenes.map(({ sceneType }) => literal(sceneType.replaceAll('_', ' '))));
  const inventory = types.length > 0 ? `${words.found} ${types.join(', ')}. ${words.next}` : words.none;
  const main = analyses.map(({ params, analysed }) => inquiry.adopt({ side: 'current', params, analysed }));
  const findings = main.length > 0 ? writeUp(inquiry, { main }, language) : words.nothing;
  return {
    preview,
    draft: { kind: 'answered', text: smart.action === 'preview' ? inventory : findings, rounds: 1 },
  };
}
