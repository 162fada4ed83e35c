import { citationText, type Evidence } from '../../analysis/evidence/citations.js';
import type { Claim } from '../../analysis/evidence/claims.js';
import type { Model } from '../../platform/models/model.js';
import { escapeMarkdown } from '../../platform/text.js';
import { askAnalyst } from './analyst.js';
import { sayIn } from './chinese/index.js';
import { checkAnswer } from './claims/check.js';
import type { Inquiry } from './inquiry.js';
import { askModel, type Budget } from './model-loop.js';
import type { Draft, Question } from './question.js';
import { WORDING, type Language } from './wording.js';
import { writeUp } from './write-up.js';

export interface Answer extends Draft {
  claims: Claim[];
  language: Language;
}

/** An image or markup in an answer would let text from a trace make the reader's browser call out. */
const inert = (markdown: string): string =>
  markdown.replaceAll(/(?<!\\)((?:\\\\)*)(!(?=\[)|<(?=[A-Za-z/!?]))/g, '$1\\$2');

/** After a crash only the logged tables are left. */
const summariesIn = (evidence: Evidence, language: Language): string =>
  evidence
    .all()
    .filter(({ meta }) => meta.stepId === 'statements' && meta.traceSide === 'current')
    .map(
      ({ meta: { evidenceRefId }, data }) =>
        `${escapeMarkdown(sayIn(language)(String(data.rows[0]?.[2])))} ${citationText({ evidenceRefId, rowIndex: 0, column: 'text' })}`,
    )
    .join('\n\n');

/** What the Skills had found when the work ended early. */
function salvage(inquiry: Inquiry, language: Language): string {
  const main = [
    ...new Map(
      inquiry.skillCalls
        .filter(({ side }) => side === 'current')
        .map((call) => [call.analysed.skillId, call]),
    ).values(),
  ];
  const found =
    main.length > 0 ? writeUp(inquiry, { main }, language) : summariesIn(inquiry.evidence, language);
  return found && `${WORDING[language].soFar}\n\n${found}`;
}

/** Checks a draft's numbers, and marks those that the evidence does not bear out. */
export function conclude(inquiry: Inquiry, draft: Draft, language: Language, isByModel = false): Answer {
  const body = draft.stop ? salvage(inquiry, language) : inert(inquiry.privateText.withhold(draft.text));
  const { text, claims } = checkAnswer(body, inquiry.evidence, {
    language,
    names: inquiry.placeNames,
    isByModel: isByModel && !draft.stop,
  });
  const notice = draft.stop
    ? `**${WORDING[language].stoppedEarly}** ${sayIn(language)(draft.stop.message)}\n\n`
    : '';
  return { ...draft, text: (notice + text).trim(), claims, language };
}

/** Answers with the model if there is one, and else with the built-in analyst. */
export async function answer(
  inquiry: Inquiry,
  question: Question,
  model: Model | undefined,
  budget: Budget,
): Promise<Answer> {
  const draft = await (model ? askModel(model, inquiry, question, budget) : askAnalyst(inquiry, question));
  const checked = conclude(inquiry, draft, question.language, model !== undefined);
  const hasLooked = inquiry.evidence.all().length > 0 || inquiry.places.length > 0;
  // Words with no number pass the check, however invented.
  if (!model || !inquiry.workbench.current || hasLooked || draft.stop || draft.kind !== 'answered')
    return checked;
  return { ...checked, text: `**${WORDING[question.language].noEvidence}**\n\n${checked.text}` };
}
