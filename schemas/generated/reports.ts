// Generated from schemas/openapi/reports.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const getReport = { operationId: 'getReport', params: Type.Object({ reportId: Type.String() }) };

export const deleteReport = { operationId: 'deleteReport', params: Type.Object({ reportId: Type.String() }) };

export const exportReport = { operationId: 'exportReport', params: Type.Object({ reportId: Type.String() }) };
