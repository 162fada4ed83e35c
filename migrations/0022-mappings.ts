import { executing } from './statements.js';

export const up = executing([
  `ALTER TABLE traces
     ADD mapping json,
     ADD mapping_sha256 text,
     ADD FOREIGN KEY (tenant_id, mapping_sha256) REFERENCES blobs`,
  `CREATE INDEX ON traces (tenant_id, mapping_sha256) WHERE mapping_sha256 IS NOT NULL`,
]);
