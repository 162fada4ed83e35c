import type { TraceMetadata } from '../../../schemas/generated/common.js';
import type { Diagnostic, Measurement, SkillRun } from '../../../schemas/generated/skills.js';
import { allSteps, type Wording } from './definition.js';
import type { Execution } from './execution.js';
import { rowsOf } from './rows.js';
import { worstFirst } from './rules.js';
import { withItem } from './scope.js';
import { holds, print, renderText, renderWording } from './template.js';

/** All that a run found. It depends on a trace's bytes and not on its id, so it can be cached and shared. */
export type SkillResult = Pick<
  SkillRun,
  | 'skillId'
  | 'skillName'
  | 'success'
  | 'summary'
  | 'aiSummary'
  | 'subject'
  | 'traceMetadata'
  | 'metrics'
  | 'diagnostics'
  | 'envelopes'
> & {
  /** What the recording lost of data that the Skill does not read, by the engine's names. */
  unrelatedLosses?: string[];
};

type Fit = (advice: string) => string;

function measurements({ skill, scope, evidenceIdOf }: Execution, fit: Fit): Measurement[] {
  return (skill.metrics ?? []).map(
    ({ key, label, unit, direction = 'lower_is_better', from, missing = '' }) => {
      const dot = from.lastIndexOf('.');
      const stepId = from.slice(0, dot);
      const result = scope.forConditions(stepId);
      const row = rowsOf(result)[0];
      const value = row?.[from.slice(dot + 1)];
      const declared = { key, label, unit, direction, stepId, evidenceRefId: evidenceIdOf(stepId) };
      if (typeof value === 'number') return { ...declared, value };
      // A step that was skipped has no reason of its own: the summary says why.
      const reason = renderWording(
        result ? missing : (skill.summary ?? ''),
        withItem(scope.forConditions, row ?? {}),
      ).trim();
      return {
        ...declared,
        value: null,
        missingReason: fit(reason) || `Step ${stepId} ${result ? 'found no value' : 'did not run'}.`,
      };
    },
  );
}

/** For a Skill with no `summary`: what its `synthesize` steps say of their first row. */
function synthesised({ skill, scope }: Execution): string[] {
  return allSteps(skill.steps).flatMap(({ id, synthesize }) => {
    const row = rowsOf(scope.forConditions(id))[0];
    if (!row || typeof synthesize !== 'object') return [];
    const lookup = withItem(scope.forConditions, row, true);
    return [
      ...(synthesize.fields ?? []).map(({ key, label = key }) => `${label}: ${print(row[key])}.`),
      ...(synthesize.insights ?? [])
        .filter(({ condition = true }) => holds(condition, lookup))
        .map(({ template }) => renderText(template, lookup)),
    ];
  });
}

const fitted = (diagnostic: Diagnostic, fit: Fit): Diagnostic => ({
  ...diagnostic,
  message: fit(diagnostic.message),
  ...(diagnostic.suggestions && { suggestions: diagnostic.suggestions.map(fit) }),
});

export function toResult(execution: Execution, metadata: TraceMetadata, fit: Fit): SkillResult {
  const { skill, scope, envelopes, failures } = execution;
  const render = (wording: Wording): string => renderWording(wording, scope.forConditions).trim();
  const diagnostics = worstFirst(execution.diagnostics).map((diagnostic) => fitted(diagnostic, fit));
  const subject = Object.entries(skill.subject ?? {}).map(
    ([name, template]) => [name, render(template)] as const,
  );
  return {
    skillId: skill.name,
    skillName: skill.meta.display_name,
    success: failures.length === 0,
    summary:
      fit(skill.summary ? render(skill.summary) : synthesised(execution).join(' ')) ||
      (diagnostics[0]?.message ??
        envelopes.map(({ display, data }) => `${display.title}: ${data.rows.length} rows.`).join(' ')),
    aiSummary: execution.aiSummary,
    subject: Object.fromEntries(subject.filter(([, value]) => value !== '')),
    traceMetadata: { ...metadata, appPackage: render(skill.subject?.package ?? '') || undefined },
    metrics: measurements(execution, fit),
    diagnostics,
    envelopes,
  };
}
