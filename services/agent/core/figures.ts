import { citationText } from '../../analysis/evidence/citations.js';
import { formatValue } from '../../analysis/format.js';
import { escapeMarkdown } from '../../platform/text.js';
import type { SkillCall } from './fieldwork.js';
import type { Inquiry } from './inquiry.js';
import type { Language } from './wording.js';

const MB = 2 ** 20;

const readable = (value: number, unit: string): string =>
  unit === 'bytes' && value >= MB ? formatValue(value / MB, 'MB') : formatValue(value, unit);

/** Those of a Skill's metrics that have a name in `names`, each citing the cell that it was read from. */
export function namedFigures(
  { evidence, workbench }: Inquiry,
  { analysed }: SkillCall,
  names: Map<string, string>,
): string[] {
  const declared = workbench.catalog.get(analysed.skillId).metrics ?? [];
  return analysed.metrics.flatMap(({ key, value, unit, evidenceRefId }) => {
    const column = declared
      .find((metric) => metric.key === key)
      ?.from.split('.')
      .at(-1);
    if (!names.has(key) || value === null || !column || !evidenceRefId) return [];
    const { columns = [], rows = [] } = evidence.get(evidenceRefId)?.data ?? {};
    const rowIndex = rows.findIndex((row) => row[columns.indexOf(column)] === value);
    if (rowIndex < 0) return [];
    return [
      `${names.get(key)} ${readable(value, unit)} ${citationText({ evidenceRefId, rowIndex, column })}`,
    ];
  });
}

/** A Skill's summary may leave its frame rate out. */
export function frameRateOf(inquiry: Inquiry, call: SkillCall, language: Language): string[] {
  const rates = call.analysed.metrics.filter(({ key }) => key.endsWith('.avg_fps'));
  const labels = rates.map(
    ({ key, label }) => [key, language === 'en' ? `${escapeMarkdown(label)}:` : '绘制期间的帧率'] as const,
  );
  return namedFigures(inquiry, call, new Map(labels));
}
