// Generated from schemas/openapi/agent/conversations.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as sessions from './sessions.js';

export const ConversationRequest = Type.Object({
  query: Type.Optional(Type.String()),
  sessionId: Type.Optional(Type.String()),
  traceId: Type.Optional(Type.String()),
  providerId: Type.Optional(Type.Unsafe<string | null>({ type: ['string', 'null'] })),
  options: Type.Optional(sessions.AnalyzeOptions),
});
export type ConversationRequest = Type.Static<typeof ConversationRequest>;

export const ConversationRef = Type.Object(
  { id: Type.String(), label: Type.String(), source: Type.String() },
  { additionalProperties: false },
);
export type ConversationRef = Type.Static<typeof ConversationRef>;

export const Handoff = Type.Object(
  {
    question: Type.String(),
    scope: Type.String(),
    assumptions: Type.Array(Type.String()),
    evidence: Type.Array(ConversationRef),
  },
  { additionalProperties: false },
);
export type Handoff = Type.Static<typeof Handoff>;

export const ConversationOutcome = Type.Object(
  {
    kind: Type.Enum(['answered', 'needs_user_input', 'recommend_full', 'cancelled']),
    message: Type.String(),
    evidence: Type.Optional(Type.Array(ConversationRef)),
    question: Type.Optional(Type.String()),
    handoff: Type.Optional(Handoff),
    partial: Type.Optional(Type.Boolean()),
  },
  { additionalProperties: false },
);
export type ConversationOutcome = Type.Static<typeof ConversationOutcome>;

export const converse = {
  operationId: 'converse',
  body: ConversationRequest,
  response: {
    '202': Type.Object(
      {
        success: Type.Literal(true),
        sessionId: Type.String(),
        runId: Type.String(),
        isNewSession: Type.Boolean(),
        traceContextAttached: Type.Boolean(),
        status: Type.Literal('running'),
      },
      { additionalProperties: false },
    ),
  },
};

export const streamConversation = {
  operationId: 'streamConversation',
  params: Type.Object({ sessionId: Type.String() }),
  querystring: Type.Object({
    runId: Type.Optional(Type.String()),
    lastEventId: Type.Optional(Type.Integer({ minimum: 0, maximum: 2147483647 })),
  }),
  headers: Type.Object({ 'last-event-id': Type.Optional(Type.Integer({ minimum: 0, maximum: 2147483647 })) }),
};

export const cancelConversation = {
  operationId: 'cancelConversation',
  params: Type.Object({ sessionId: Type.String() }),
  body: Type.Object({ runId: Type.Optional(Type.String()) }),
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        sessionId: Type.String(),
        runId: Type.String(),
        status: Type.Literal('cancelled'),
      },
      { additionalProperties: false },
    ),
  },
};

export const getHandoff = {
  operationId: 'getHandoff',
  params: Type.Object({ sessionId: Type.String() }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), sessionId: Type.String(), handoff: Handoff },
      { additionalProperties: false },
    ),
  },
};
