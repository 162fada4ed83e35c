import { pino, type Logger as PinoLogger } from 'pino';

export type Logger = PinoLogger;

export const createLogger = (level: string): Logger => pino({ level });
