export { admitBytes, admitRun, roomCheck, traceSizeCheck, withinTraceQuota } from './quotas.js';
