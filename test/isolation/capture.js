import { APP } from '../support/scenes.js';

export default () => ({
  proposeTraceConfig: { role: 'analyst', json: { request: 'The cold start is slow', app: APP } },
});
