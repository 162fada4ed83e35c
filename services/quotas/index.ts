export {
  admitBytes,
  admitRun,
  quotaUse,
  roomCheck,
  traceSizeCheck,
  withinTraceQuota,
  type QuotaUse,
} from './quotas.js';
