import { Ajv } from 'ajv';
import ajvFormats from 'ajv-formats';
import type { ErrorCode } from './error-codes.js';
import { CodedError } from './errors.js';

/** A route's first request pays for compiling its schemas. The contract's linter has validated them. */
export const createAjv = (coerceTypes: boolean): Ajv =>
  ajvFormats.default(
    new Ajv({
      coerceTypes,
      useDefaults: true,
      allowUnionTypes: true,
      validateSchema: false,
      code: { optimize: false },
    }),
  );

interface Problem {
  instancePath: string;
  message?: string;
  keyword?: string;
  params?: Record<string, unknown>;
}

/** Of a field that may be null, Ajv also says that it is not, and that it fits neither choice. */
const isAboutTheChoice = ({ keyword, params }: Problem): boolean =>
  keyword === 'anyOf' || (keyword === 'type' && params?.type === 'null');

function wordsFor({ keyword, params, message = 'is not valid' }: Problem): string {
  if (keyword === 'additionalProperties')
    return `has no field ${JSON.stringify(String(params?.additionalProperty).slice(0, 100))}`;
  return keyword === 'enum' ? `must be one of ${JSON.stringify(params?.allowedValues)}` : message;
}

/** A route's `schemaErrorFormatter`, for contracts that give bad input a code of its own. */
export const refuseAs =
  (code: ErrorCode) =>
  (problems: Problem[], part: string): CodedError => {
    const telling = problems.filter((problem) => !isAboutTheChoice(problem));
    const details = (telling.length > 0 ? telling : problems).map((problem) => ({
      path: part + problem.instancePath.replaceAll('/', '.'),
      message: wordsFor(problem),
    }));
    return new CodedError(code, `${details.map(({ path, message }) => `${path} ${message}`).join('; ')}.`, {
      details,
    });
  };
