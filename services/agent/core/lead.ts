// What goes before the Skills' own words, where those would not answer the question as it was put.
import type { SkillCall } from './fieldwork.js';
import { hasFindings, hasMeasured, isLopsided } from './findings.js';
import type { Inquiry } from './inquiry.js';
import { ENTITIES } from './measure/index.js';
import {
  answerNarrowly,
  askOf,
  isFlagged,
  scenesByTimeLost,
  type Desk,
  type Understanding,
} from './narrow/index.js';
import type { Question } from './question.js';
import { isOpenEnded } from './routing.js';
import { fitOf, type Lead } from './skill-fit.js';

/** The kind of scene that each Skill is about. */
const SCENES: Record<string, string> = {
  startup_analysis: 'launch',
  startup_detail: 'launch',
  startup_slow_reasons: 'launch',
  scrolling_analysis: 'frames',
  scroll_session_analysis: 'frames',
};
/** Words that are a Skill's keywords, and yet say nothing of what was slow. */
const NAMES_FRAMES = /scroll|frame|jank|fling|swipe|list|feed|animat|stutter|chop|hitch|滑|滚|帧|列表|动画/i;
const NAMES_A_LAUNCH = /\bopen|launch|start|boot|(show|come) up|first screen|打开|点开|启动|进入应用/i;

async function symptomOf(
  desk: Desk,
  { query, packageName, range }: Question,
  { tokens }: Understanding,
  main: SkillCall[],
  isSurvey: boolean,
): Promise<string[]> {
  const isAboutScenes = isSurvey || main.every(({ analysed }) => analysed.skillId in SCENES);
  const hasFault = main.some((call) => hasFindings(call) || isLopsided(call));
  const asksWhy = isFlagged(tokens, 'judges') && (isSurvey || askOf(tokens) !== 'whether');
  const isSymptom = isFlagged(tokens, 'complains', 'breakdown') || (asksWhy && hasFault);
  if (!isAboutScenes || !isSymptom || askOf(tokens) === 'count') return [];
  const kind = NAMES_A_LAUNCH.test(query) ? 'launch' : NAMES_FRAMES.test(query) ? 'frames' : undefined;
  const window = range && { startTs: range.start, endTs: range.end };
  return scenesByTimeLost(desk, { kind, process: packageName }, window);
}

export async function leadOf(
  inquiry: Inquiry,
  desk: Desk,
  question: Question,
  understood: Understanding,
  main: SkillCall[],
  isSurvey: boolean,
): Promise<Lead> {
  const { voice } = desk;
  const { tokens, reading } = understood;
  if (!main.some(hasMeasured)) return { certainty: 0 };
  const { entity, name } = reading?.request ?? {};
  const isCertainName = tokens.some((token) => token.name === name && !token.isGuess);
  if (reading && reading.unmet.length === 0 && isFlagged(tokens, 'judges', 'breakdown')) {
    const isOneFrame = entity === 'frame' && (name !== undefined || understood.isFollowUp);
    const measured =
      isOneFrame || (entity === 'slice' && name) ? await answerNarrowly(desk, tokens, reading) : undefined;
    if (measured?.certainty && (isCertainName || isOneFrame))
      return { before: measured.paragraphs, certainty: measured.certainty };
    if (measured?.certainty === 1) return { after: measured.paragraphs };
  }
  if (
    reading &&
    isOpenEnded(tokens, reading) &&
    !tokens.some(({ unknown, flag }) => unknown ?? flag === 'judges')
  ) {
    const measured = await answerNarrowly(desk, tokens, reading);
    if (measured?.lead) return { before: [measured.lead] };
  }
  const scenes = await symptomOf(desk, question, understood, main, isSurvey);
  if (
    isSurvey &&
    isFlagged(tokens, 'complains') &&
    !main.some(hasFindings) &&
    !(await desk.names.holds(ENTITIES.scene.recorded))
  )
    return {
      before: [
        voice.say(
          'This trace cannot show what felt slow: it has no launches, frames or taps.',
          '这份 trace 无法说明哪里慢：其中没有启动、帧或点击数据。',
        ),
      ],
      certainty: 0,
    };
  const fit = fitOf(inquiry, voice, question, understood, main);
  // A launch's own times come first, unless the question is where its time went.
  const place = NAMES_A_LAUNCH.test(question.query) && !isFlagged(tokens, 'breakdown') ? 'after' : 'before';
  return { ...fit, [place]: [...(fit[place] ?? []), ...scenes] };
}
