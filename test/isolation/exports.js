import { viewer } from '../support/rows.js';

export default function rows() {
  const result = { columns: ['a'], rows: [[1]] };

  return {
    exportResult: { ...viewer, json: { result } },
    exportSession: { ...viewer, json: { results: [{ name: 'a', result }] } },
    exportAnalysis: { ...viewer, json: { sessionId: 's' } },
    listExportFormats: viewer,
  };
}
