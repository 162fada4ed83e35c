import Value from 'typebox/value';
import { CodedError, hasCode } from '../../platform/errors.js';
import { sha256 } from '../../platform/hash.js';
import { Fieldwork } from './fieldwork.js';
import { TOOLS, type Tool } from './tools.js';

const LOGGED_RESULT_LENGTH = 300;

export type ToolResult = { result: object } | { error: { code: string; message: string } };

const digest = (value: unknown): object => ({
  sha256: sha256(JSON.stringify(value)),
  length: JSON.stringify(value).length,
});

/** One question's tool calls. Models, the built-in analyst and MCP all work through one. */
export class Inquiry extends Fieldwork {
  readonly failures: { toolName: string; skillId?: string; code: string }[] = [];

  get tools(): [name: string, tool: Tool][] {
    return Object.entries(TOOLS).filter(([, tool]) => tool.isOffered(this.workbench));
  }

  /** One at a time. A mistake of the caller's comes back as a result, so that a model can mend it. */
  async call(toolName: string, args: unknown): Promise<ToolResult> {
    this.signal.throwIfAborted();
    const taskId = `task-${++this.calls}`;
    const tool = this.tools.find(([name]) => name === toolName)?.[1];
    const text = JSON.stringify(args) ?? '';
    const quotesSource = !tool?.isPrivate && this.privateText.withhold(text) !== text;
    const isPrivate = tool?.isPrivate ?? quotesSource;
    const shownName = tool ? toolName : 'unknown';
    this.emit('agent_task_dispatched', {
      taskId,
      toolName: shownName,
      args: isPrivate ? digest(args) : args,
      message: `Calling ${shownName}`,
    });
    try {
      if (!tool)
        throw new CodedError(
          'invalid_parameter',
          `There is no such tool. There are: ${this.tools.map(([name]) => name).join(', ')}.`,
        );
      if (quotesSource)
        throw new CodedError(
          'invalid_parameter',
          'The arguments quote private source text. Use names from the trace.',
        );
      const [problem] = Value.Errors(tool.parameters, args);
      if (problem)
        throw new CodedError(
          'invalid_parameter',
          `Wrong arguments: ${problem.instancePath.slice(1) || 'they'} ${problem.message}.`,
        );
      const result = await tool.run(args as never, this);
      this.emit('agent_response', {
        taskId,
        result: JSON.stringify(isPrivate ? digest(result) : result).slice(0, LOGGED_RESULT_LENGTH),
      });
      return { result };
    } catch (error) {
      if (!(error instanceof CodedError) || this.signal.aborted || hasCode(error, 'shutting_down'))
        throw error;
      const { code, message } = error;
      const skillId = (args as { skillId?: unknown } | null)?.skillId;
      this.failures.push({
        toolName: shownName,
        code,
        ...(typeof skillId === 'string' && this.workbench.catalog.has(skillId) && { skillId }),
      });
      this.emit('agent_response', {
        taskId,
        result: JSON.stringify({ error: { code, message: isPrivate ? undefined : message } }),
      });
      return { error: { code, message } };
    }
  }
}
