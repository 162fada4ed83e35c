// Which Skills the analyst runs unasked, by what each says under `analyst`.
import type { Catalog } from '../../analysis/skills/catalog.js';
import { requiredInputs } from '../../analysis/skills/intent.js';

type FollowUp = 'closer_look' | 'instead' | 'part_of';

const MAX_SURVEYED = 10;

/** A follow-up that the workspace lacks, or that needs more than a question gives, is passed over. */
const canRun = (catalog: Catalog, id = ''): boolean =>
  catalog.has(id) && catalog.get(id).steps.length > 0 && requiredInputs(catalog.get(id)).length === 0;

export function followUpOf(catalog: Catalog, skillId: string, kind: FollowUp): string | undefined {
  const id = catalog.get(skillId).analyst?.[kind];
  return canRun(catalog, id) ? id : undefined;
}

export const calledForBy = (catalog: Catalog, skillId: string, findings: { id: string }[]): string[] =>
  Object.entries(catalog.get(skillId).analyst?.if_found ?? {})
    .filter(([rule, id]) => findings.some((found) => found.id === rule) && canRun(catalog, id))
    .map(([, id]) => id);

/** The Skills of one round of the survey, in their order. */
export const surveyOf = (catalog: Catalog, round: string): string[] =>
  catalog
    .all()
    .filter(({ name, analyst }) => analyst?.survey?.[round] !== undefined && canRun(catalog, name))
    .sort((a, b) => Number(a.analyst?.survey?.[round]) - Number(b.analyst?.survey?.[round]))
    .slice(0, MAX_SURVEYED)
    .map(({ name }) => name);
