// Generated from schemas/openapi/cases.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as gates_builds from './gates/builds.js';
import * as baselines from './baselines.js';

export const CaseLevel = Type.Enum(['novice', 'intermediate', 'advanced']);
export type CaseLevel = Type.Static<typeof CaseLevel>;

export const LibraryCase = Type.Object(
  {
    schemaVersion: Type.Optional(Type.Integer()),
    source: Type.Optional(Type.String()),
    createdAt: Type.Optional(Type.Number()),
    caseId: gates_builds.Label,
    title: Type.String({ minLength: 1 }),
    status: baselines.CurationStatus,
    key: Type.Optional(
      Type.Object({
        appId: Type.Optional(gates_builds.Label),
        deviceId: Type.Optional(gates_builds.Label),
        buildId: Type.Optional(gates_builds.Label),
        cuj: Type.Optional(gates_builds.Label),
      }),
    ),
    redactionState: Type.Optional(Type.Enum(['raw', 'partial', 'redacted'])),
    tags: Type.Optional(Type.Array(gates_builds.Label, { maxItems: 100 })),
    findings: Type.Optional(
      Type.Array(
        Type.Object({
          id: gates_builds.Label,
          severity: Type.Optional(Type.String()),
          title: Type.Optional(Type.String()),
          evidence: Type.Optional(Type.Unknown()),
        }),
        { maxItems: 200 },
      ),
    ),
    traceArtifactId: Type.Optional(Type.String()),
    reportArtifactId: Type.Optional(Type.String()),
    curatedBy: Type.Optional(Type.String()),
    curatedAt: Type.Optional(Type.Number()),
    educationalLevel: Type.Optional(CaseLevel),
    archivedAt: Type.Optional(Type.Number()),
    archiveReason: Type.Optional(Type.String()),
  },
  { additionalProperties: true },
);
export type LibraryCase = Type.Static<typeof LibraryCase>;

export const CaseEdge = Type.Object({
  edgeId: gates_builds.Label,
  fromCaseId: gates_builds.Label,
  toCaseId: gates_builds.Label,
  relation: gates_builds.Label,
  weight: Type.Optional(Type.Number()),
  note: Type.Optional(Type.String({ maxLength: 2000 })),
});
export type CaseEdge = Type.Static<typeof CaseEdge>;

export const RelatedCase = Type.Object(
  { caseId: Type.String(), edge: CaseEdge },
  { additionalProperties: false },
);
export type RelatedCase = Type.Static<typeof RelatedCase>;

export const listCases = {
  operationId: 'listCases',
  querystring: Type.Object({
    status: Type.Optional(baselines.CurationStatus),
    tag: Type.Optional(gates_builds.Label),
    level: Type.Optional(CaseLevel),
  }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), cases: Type.Array(LibraryCase), count: Type.Integer() },
      { additionalProperties: false },
    ),
  },
};

export const saveCase = {
  operationId: 'saveCase',
  body: LibraryCase,
  response: {
    '201': Type.Object({ success: Type.Literal(true), case: LibraryCase }, { additionalProperties: false }),
  },
};

export const getCase = {
  operationId: 'getCase',
  params: Type.Object({ caseId: gates_builds.Label }),
  response: {
    '200': Type.Object({ success: Type.Literal(true), case: LibraryCase }, { additionalProperties: false }),
  },
};

export const deleteCase = { operationId: 'deleteCase', params: Type.Object({ caseId: gates_builds.Label }) };

export const publishCase = {
  operationId: 'publishCase',
  params: Type.Object({ caseId: gates_builds.Label }),
  body: Type.Object({ reviewer: gates_builds.Label }),
  response: {
    '200': Type.Object({ success: Type.Literal(true), case: LibraryCase }, { additionalProperties: false }),
  },
};

export const archiveCase = {
  operationId: 'archiveCase',
  params: Type.Object({ caseId: gates_builds.Label }),
  body: Type.Object({ reason: Type.String({ maxLength: 2000 }) }),
  response: {
    '200': Type.Object({ success: Type.Literal(true), case: LibraryCase }, { additionalProperties: false }),
  },
};

export const listCaseEdges = {
  operationId: 'listCaseEdges',
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), edges: Type.Array(CaseEdge), count: Type.Integer() },
      { additionalProperties: false },
    ),
  },
};

export const saveCaseEdge = {
  operationId: 'saveCaseEdge',
  body: CaseEdge,
  response: {
    '201': Type.Object({ success: Type.Literal(true), edge: CaseEdge }, { additionalProperties: false }),
  },
};

export const listRelatedCases = {
  operationId: 'listRelatedCases',
  params: Type.Object({ id: gates_builds.Label }),
  querystring: Type.Object({ direction: Type.Enum(['both', 'in', 'out'], { default: 'both' }) }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), related: Type.Array(RelatedCase), count: Type.Integer() },
      { additionalProperties: false },
    ),
  },
};

export const deleteCaseEdge = {
  operationId: 'deleteCaseEdge',
  params: Type.Object({ id: gates_builds.Label }),
};
