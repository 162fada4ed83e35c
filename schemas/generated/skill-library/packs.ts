// Generated from schemas/openapi/skill-library/packs.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const PackAsset = Type.Object(
  {
    kind: Type.Enum(['skill', 'fragment', 'doc']),
    path: Type.String(),
    sha256: Type.String(),
    sizeBytes: Type.Integer(),
  },
  { additionalProperties: false },
);
export type PackAsset = Type.Static<typeof PackAsset>;

export const PackManifest = Type.Object(
  {
    schemaVersion: Type.Literal(1),
    packId: Type.String(),
    version: Type.String(),
    name: Type.String(),
    publisher: Type.String(),
    description: Type.String(),
    license: Type.String(),
    compatibility: Type.Object({ smartPerfettoMinVersion: Type.String() }),
    trust: Type.Optional(
      Type.Object({ signature: Type.Optional(Type.String()), publicKeyId: Type.Optional(Type.String()) }),
    ),
    assets: Type.Array(PackAsset),
  },
  { additionalProperties: false },
);
export type PackManifest = Type.Static<typeof PackManifest>;

export const PackProblem = Type.Object(
  { code: Type.String(), message: Type.String(), path: Type.Optional(Type.String()) },
  { additionalProperties: false },
);
export type PackProblem = Type.Static<typeof PackProblem>;

export const PackPreview = Type.Object(
  {
    success: Type.Boolean(),
    sourcePath: Type.String(),
    manifest: Type.Optional(PackManifest),
    manifestHash: Type.Optional(Type.String()),
    contentHash: Type.Optional(Type.String()),
    skillIds: Type.Array(Type.String()),
    fragmentKeys: Type.Array(Type.String()),
    docPaths: Type.Array(Type.String()),
    errors: Type.Array(PackProblem),
    warnings: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type PackPreview = Type.Static<typeof PackPreview>;

export const SkillPack = Type.Object(
  {
    id: Type.String(),
    scope: Type.Literal('workspace'),
    version: Type.String(),
    enabled: Type.Boolean(),
    sourcePath: Type.String(),
    createdAt: Type.Integer(),
    updatedAt: Type.Integer(),
    metadata: Type.Object(
      {
        schemaVersion: Type.Literal(1),
        packId: Type.String(),
        name: Type.String(),
        publisher: Type.String(),
        manifestHash: Type.String(),
        contentHash: Type.String(),
        trustState: Type.Literal('approved'),
        approvedBy: Type.String(),
        approvedAt: Type.Integer(),
        disabledAt: Type.Optional(Type.Integer()),
        skillIds: Type.Array(Type.String()),
        fragmentKeys: Type.Array(Type.String()),
        docPaths: Type.Array(Type.String()),
      },
      { additionalProperties: false },
    ),
  },
  { additionalProperties: false },
);
export type SkillPack = Type.Static<typeof SkillPack>;

export const listSkillPacks = {
  operationId: 'listSkillPacks',
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), skillPacks: Type.Array(SkillPack) },
      { additionalProperties: false },
    ),
  },
};

export const previewSkillPack = {
  operationId: 'previewSkillPack',
  body: Type.Object({ sourcePath: Type.String({ minLength: 1, maxLength: 1024 }) }),
  response: {
    '200': Type.Object({ success: Type.Boolean(), preview: PackPreview }, { additionalProperties: false }),
  },
};

export const installSkillPack = {
  operationId: 'installSkillPack',
  body: Type.Object({ sourcePath: Type.String({ minLength: 1, maxLength: 1024 }) }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), skillPack: SkillPack },
      { additionalProperties: false },
    ),
  },
};

export const switchSkillPack = {
  operationId: 'switchSkillPack',
  params: Type.Object({ packId: Type.String() }),
  body: Type.Object({ enabled: Type.Boolean() }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), skillPack: SkillPack },
      { additionalProperties: false },
    ),
  },
};

export const removeSkillPack = {
  operationId: 'removeSkillPack',
  params: Type.Object({ packId: Type.String() }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), skillPack: SkillPack },
      { additionalProperties: false },
    ),
  },
};
