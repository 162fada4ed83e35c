import type { Handoff } from '../../schemas/generated/agent/conversations.js';
import type { Actor } from '../access/index.js';
import type { Queue } from '../platform/queue.js';
import type { Kinds } from '../runs/index.js';
import { createControl, type Control } from './control.js';
import { exchangeReader, type ReadExchange } from './exchanges.js';
import { feedbackSender, type SendFeedback } from './feedback.js';
import { createGuidance, type Guidance } from './guidance.js';
import { agentJob, type JobDependencies } from './job.js';
import { createLogs, type Logs } from './logs.js';
import { handoffOf } from './outcome.js';
import { createReading, type Reading } from './reading.js';
import { agentKind } from './run-kind.js';
import { createStarter, type StartDependencies, type Starter } from './start.js';
import { createTurns, type Turns } from './turns.js';

export interface Agent extends Starter, Control, Reading {
  turns: Turns;
  exchange: ReadExchange;
  logs: Logs;
  guidance: Guidance;
  sendFeedback: SendFeedback;
  handoff(actor: Actor, sessionId: string): Promise<Handoff>;
  kinds: Kinds;
}

export function createAgent(dependencies: StartDependencies & JobDependencies & { queue: Queue }): Agent {
  const starter = createStarter(dependencies);
  const guidance = createGuidance(dependencies);
  const reading = createReading(dependencies);
  const kind = agentKind(dependencies.db, agentJob(dependencies, guidance), reading.answers);
  return {
    ...starter,
    ...createControl(dependencies, starter),
    ...reading,
    guidance,
    turns: createTurns(dependencies),
    exchange: exchangeReader(dependencies),
    logs: createLogs(dependencies),
    sendFeedback: feedbackSender(dependencies),
    handoff: (actor, sessionId) => handoffOf(dependencies.db, actor, sessionId),
    kinds: { analysis: kind, conversation: kind },
  };
}
