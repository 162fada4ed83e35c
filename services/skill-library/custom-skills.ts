import { stringify } from 'yaml';
import type {
  AdminSkill,
  AdminSkillListing,
  SkillChange,
  SkillText,
  SkillValidation,
} from '../../schemas/generated/skill-library/custom-skills.js';
import type { Actor } from '../access/index.js';
import { isSkillFile, type Catalog } from '../analysis/skills/catalog.js';
import type { SkillFile } from '../analysis/skills/parse.js';
import { listSkill } from '../analysis/skills/present.js';
import { checkReferences, parseFiles, type Verdict } from '../analysis/skills/vet.js';
import { MAX_SOURCE_LENGTH } from '../analysis/skills/yaml-file.js';
import { asId, type Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { createTurns } from '../platform/turns.js';
import { checkRoom, type Libraries } from './libraries.js';
import { deleteFiles, insertFile, NO_PACK } from './queries.js';

export interface CustomSkills {
  /** Every Skill of the workspace, custom or not. */
  list(actor: Actor): Promise<AdminSkillListing[]>;
  get(actor: Actor, id: string): Promise<AdminSkill>;
  validate(actor: Actor, text: SkillText): Promise<SkillValidation>;
  create(actor: Actor, text: SkillText): Promise<SkillChange>;
  replace(actor: Actor, id: string, text: SkillText): Promise<SkillChange>;
  remove(actor: Actor, id: string): Promise<SkillChange>;
  reload(actor: Actor): Promise<{ message: string; count: number }>;
}

const pathOf = (id: string): string => `custom/${asId(id)}.skill.yaml`;
const isCustom = (catalog: Catalog, id: string): boolean => catalog.fileOf(id).path === pathOf(id);

function originOf(catalog: Catalog, id: string): string {
  const packId = catalog.packOf(id);
  if (packId) return `part of the pack ${packId}`;
  return isCustom(catalog, id) ? 'a custom Skill' : 'built in';
}

const notEditable = (catalog: Catalog, id: string): CodedError =>
  new CodedError(
    'skill_not_editable',
    `"${id}" is ${originOf(catalog, id)}, and cannot be changed here. Save a copy under another name.`,
  );

/** The messages name the request's field where those about a pack name a file. */
/** A large Skill takes the processor for a while, so other requests get in between two. */
const parsing = createTurns(1, 1);

async function parse({ yaml, definition }: SkillText): Promise<Verdict & { file?: SkillFile }> {
  if (yaml === undefined && definition === undefined)
    throw new CodedError('invalid_request', 'Send the Skill as "yaml" or as "definition".');
  // JSON is YAML too, and is quick to make of a definition that will be refused for its length.
  const json = yaml ?? JSON.stringify(definition);
  const source = yaml ?? (json.length > MAX_SOURCE_LENGTH ? json : stringify(definition, { lineWidth: 0 }));
  const { files, ...verdict } = await parsing.during('', () =>
    parseFiles([{ path: yaml === undefined ? 'definition' : 'yaml', source }]),
  );
  return { ...verdict, file: files.find(isSkillFile) };
}

function refusal({ errors }: Verdict): CodedError {
  const details = errors.map(({ message }) => message);
  return new CodedError('skill_validation_failed', details.join(' '), { details });
}

async function parseOrRefuse(text: SkillText): Promise<SkillFile> {
  const { file, ...verdict } = await parse(text);
  if (file) return file;
  throw refusal(verdict);
}

async function save(
  tx: Tx,
  actor: Actor,
  file: SkillFile,
  catalog: Catalog,
  done: string,
): Promise<SkillChange> {
  const verdict = checkReferences([file], catalog);
  if (verdict.errors.length > 0) throw refusal(verdict);
  const skillId = file.skill.name;
  const filePath = pathOf(skillId);
  await deleteFiles(tx, NO_PACK, filePath);
  await insertFile(tx, NO_PACK, { path: filePath, kind: 'skill', content: Buffer.from(file.source) });
  await checkRoom(tx, actor, Buffer.byteLength(file.source));
  const warnings = [...file.warnings, ...verdict.warnings];
  return { success: true, message: `${skillId} was ${done}.`, skillId, filePath, warnings };
}

export function createCustomSkills(libraries: Libraries): CustomSkills {
  return {
    async list(actor) {
      const { catalog } = await libraries.read(actor);
      return catalog.all().map((skill) => {
        const { id, name, displayName, description, type, tags = [] } = listSkill(skill);
        return {
          id,
          name,
          version: skill.version,
          displayName,
          description,
          category: skill.category,
          type,
          stepsCount: skill.steps.length,
          tags,
          isCustom: isCustom(catalog, id),
          packId: catalog.packOf(id),
        };
      });
    },

    async get(actor, id) {
      const { catalog } = await libraries.read(actor);
      const { definition, source: rawYaml, path: filePath, packId } = catalog.fileOf(id);
      const isEditable = isCustom(catalog, id);
      return { id, definition, rawYaml, filePath, packId, isCustom: isEditable, isEditable };
    },

    async validate(actor, text) {
      const { file, ...parsed } = await parse(text);
      if (!file) return { valid: false, errors: parsed.errors.map(({ message }) => message), warnings: [] };
      const { catalog } = await libraries.read(actor);
      const { errors, warnings } = checkReferences([file], catalog);
      const id = file.skill.name;
      if (catalog.has(id) && !isCustom(catalog, id))
        warnings.push(`"${id}" is ${originOf(catalog, id)}, so this cannot be saved under that name.`);
      return {
        valid: errors.length === 0,
        errors: errors.map(({ message }) => message),
        warnings: [...parsed.warnings, ...warnings],
        parsedDefinition: file.definition,
      };
    },

    async create(actor, text) {
      const file = await parseOrRefuse(text);
      const id = file.skill.name;
      return libraries.change(actor, (tx, { catalog }) => {
        if (!catalog.has(id)) return save(tx, actor, file, catalog, 'created');
        const remedy = isCustom(catalog, id) ? 'Change it with PUT, or choose' : 'Choose';
        throw new CodedError(
          'skill_already_exists',
          `"${id}" is already ${originOf(catalog, id)}. ${remedy} another name.`,
        );
      });
    },

    async replace(actor, id, text) {
      const { file, ...verdict } = await parse(text);
      return libraries.change(actor, (tx, { catalog }) => {
        if (!isCustom(catalog, id)) throw notEditable(catalog, id);
        if (!file) throw refusal(verdict);
        if (file.skill.name === id) return save(tx, actor, file, catalog, 'updated');
        throw new CodedError(
          'skill_validation_failed',
          `Its name must stay "${id}". To rename a Skill, create the new one and delete the old.`,
        );
      });
    },

    remove: (actor, id) =>
      libraries.change(actor, async (tx, { catalog }) => {
        if (!(await deleteFiles(tx, NO_PACK, pathOf(id)))) throw notEditable(catalog, id);
        return { success: true, message: `${id} was deleted.`, skillId: id };
      }),

    async reload(actor) {
      libraries.forget(actor);
      const count = (await libraries.read(actor)).catalog.all().length;
      return { message: `The workspace has ${count} Skills.`, count };
    },
  };
}
