// Generated from schemas/openapi/replay/local.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as replay from './replay.js';

export const prepareReplayPreview = {
  operationId: 'prepareReplayPreview',
  headers: Type.Object({ 'x-agentprov-export': Type.Literal('1') }),
  body: replay.ReplayRequest,
};

export const readReplayPreview = {
  operationId: 'readReplayPreview',
  params: Type.Object({ id: Type.String() }),
};

export const discardReplayPreview = {
  operationId: 'discardReplayPreview',
  params: Type.Object({ id: Type.String() }),
  headers: Type.Object({ 'x-agentprov-export': Type.Literal('1') }),
};

export const downloadReplayArchive = {
  operationId: 'downloadReplayArchive',
  params: Type.Object({ id: Type.String() }),
  querystring: Type.Object({ inventory: Type.Optional(Type.String()) }),
};

export const inspectReplayFile = {
  operationId: 'inspectReplayFile',
  params: Type.Object({ id: Type.String(), file: Type.String() }),
};

export const inspectReplayFileInFolder = {
  operationId: 'inspectReplayFileInFolder',
  params: Type.Object({ id: Type.String(), folder: Type.String(), file: Type.String() }),
};
