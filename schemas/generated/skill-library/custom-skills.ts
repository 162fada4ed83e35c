// Generated from schemas/openapi/skill-library/custom-skills.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const SkillText = Type.Object({
  yaml: Type.Optional(Type.String()),
  definition: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
});
export type SkillText = Type.Static<typeof SkillText>;

export const SkillChange = Type.Object(
  {
    success: Type.Literal(true),
    message: Type.String(),
    skillId: Type.String(),
    filePath: Type.Optional(Type.String()),
    warnings: Type.Optional(Type.Array(Type.String())),
  },
  { additionalProperties: false },
);
export type SkillChange = Type.Static<typeof SkillChange>;

export const SkillValidation = Type.Object(
  {
    valid: Type.Boolean(),
    errors: Type.Array(Type.String()),
    warnings: Type.Array(Type.String()),
    parsedDefinition: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
  },
  { additionalProperties: false },
);
export type SkillValidation = Type.Static<typeof SkillValidation>;

export const AdminSkillListing = Type.Object(
  {
    id: Type.String(),
    name: Type.String(),
    version: Type.String(),
    displayName: Type.String(),
    description: Type.String(),
    category: Type.Optional(Type.String()),
    type: Type.String(),
    stepsCount: Type.Integer(),
    tags: Type.Array(Type.String()),
    isCustom: Type.Boolean(),
    packId: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type AdminSkillListing = Type.Static<typeof AdminSkillListing>;

export const AdminSkill = Type.Object(
  {
    id: Type.String(),
    definition: Type.Record(Type.String(), Type.Unknown()),
    rawYaml: Type.String(),
    filePath: Type.String(),
    packId: Type.Optional(Type.String()),
    isCustom: Type.Boolean(),
    isEditable: Type.Boolean(),
  },
  { additionalProperties: false },
);
export type AdminSkill = Type.Static<typeof AdminSkill>;

export const listAdminSkills = {
  operationId: 'listAdminSkills',
  response: {
    '200': Type.Object(
      { skills: Type.Array(AdminSkillListing), count: Type.Integer() },
      { additionalProperties: false },
    ),
  },
};

export const createSkill = { operationId: 'createSkill', body: SkillText, response: { '201': SkillChange } };

export const validateSkill = {
  operationId: 'validateSkill',
  body: SkillText,
  response: { '200': SkillValidation },
};

export const reloadSkills = {
  operationId: 'reloadSkills',
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), message: Type.String(), count: Type.Integer() },
      { additionalProperties: false },
    ),
  },
};

export const getAdminSkill = {
  operationId: 'getAdminSkill',
  params: Type.Object({ skillId: Type.String() }),
  response: { '200': AdminSkill },
};

export const replaceSkill = {
  operationId: 'replaceSkill',
  params: Type.Object({ skillId: Type.String() }),
  body: SkillText,
  response: { '200': SkillChange },
};

export const deleteSkill = {
  operationId: 'deleteSkill',
  params: Type.Object({ skillId: Type.String() }),
  response: { '200': SkillChange },
};
