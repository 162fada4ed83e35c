// Only the tests and benchmarks that ask for the native shell get it. All others are of the default engine.
process.env.TEST_NATIVE_SHELL ??= process.env.TRACE_PROCESSOR_PATH ?? '';
delete process.env.TRACE_PROCESSOR_PATH;

/** What TRACE_PROCESSOR_PATH named as the run began, or else the empty string. */
export const NATIVE_SHELL = process.env.TEST_NATIVE_SHELL;
