import type * as QuickJS from "quickjs-emscripten-core";

export interface Program {
  source: string;
  timeoutMs: number;
  memoryMb: number;
  maxCharacters: number;
  /** For a program that calls tools: the source of its bridge to them, its time and the seed of its random numbers. */
  tools?: { bridge: string; now: number; seed: number };
}

/** `input` is JSON. */
export interface Call {
  number: number;
  name: string;
  input: string;
}

/** How call `number` ended, as the JSON of a `Settlement`. */
export interface Reply {
  number: number;
  json: string;
}

export interface Outcome {
  /** What was logged, then the value or the error. */
  output: string;
  failure?: "error" | "time";
  /** The program has not ended. It has made these new calls, and waits for a reply to any that is open. */
  calls?: Call[];
}

declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => never };

/** A job for a thread, so everything it needs is inside it. */
export async function evaluate(
  program: Program,
  load: NodeJS.Require,
  pause: (outcome: Outcome) => Promise<Reply>,
): Promise<Outcome> {
  const PAGES_PER_MB = 16;
  const ALLOW_TOP_LEVEL_AWAIT = 1 << 7;
  const NOT_AWAITED =
    "The code ended without awaiting its tool calls. They were still made, but any error in the code around them was lost. Await every call: use for…of or Promise.allSettled, which waits for all even if one fails, and not forEach.";
  // Takes the one host function, which accepts only text, and gives the program a console.
  // Text crosses as a C string, which a NUL would end.
  const PRELUDE = `(print) => {
    const plain = (_, value) =>
      typeof value === "bigint" || (typeof value === "number" && !isFinite(value)) ? String(value)
      : value instanceof Map || value instanceof Set ? [...value]
      : value;
    const show = (value) =>
      value instanceof Error ? (value + "\\n" + (value.stack ?? "").split("\\n").slice(0, 5).join("\\n")).trim()
      : typeof value === "object" ? JSON.stringify(value, plain)
      : String(value);
    const escape = (text) => text.replaceAll("\\0", "\\\\u0000");
    const log = (...values) => print(escape(values.map(show).join(" ").slice(0, ${program.maxCharacters + 1})));
    globalThis.console = { log, info: log, warn: log, error: log, debug: log, table: log };
    return log;
  }`;

  const { newQuickJSWASMModuleFromVariant, newVariant }: typeof QuickJS = load("quickjs-emscripten-core");
  // QuickJS's own limit miscounts under WebAssembly. The size of the memory itself cannot be exceeded.
  const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_PER_MB, maximum: program.memoryMb * PAGES_PER_MB });
  const variant = newVariant(load("@jitl/quickjs-wasmfile-release-sync").default, { wasmMemory });
  const interpreter = await newQuickJSWASMModuleFromVariant(variant);
  // QuickJS asks this thread for the time and the zone, and seeds its random numbers with the time as a context is made.
  const { tools } = program;
  if (tools) Date.prototype.getTimezoneOffset = () => 0;
  if (tools) Date.now = () => tools.seed;
  // Only the handles of a reply are disposed of: the whole thread is thrown away.
  const vm = interpreter.newContext();
  if (tools) Date.now = () => tools.now;
  vm.runtime.setMaxStackSize(1024 * 1024);

  let output = "";
  const print = vm.newFunction("print", (text) => {
    if (output.length <= program.maxCharacters) output += `${vm.getString(text)}\n`;
  });
  const log = vm.unwrapResult(vm.callFunction(vm.unwrapResult(vm.evalCode(PRELUDE)), vm.undefined, print));
  const calls: Call[] = [];
  let open = 0;
  const send = vm.newFunction("send", (number, name, input) => {
    open++;
    calls.push({ number: vm.getNumber(number), name: vm.getString(name), input: vm.getString(input) });
  });
  const bridge =
    tools && vm.unwrapResult(vm.callFunction(vm.unwrapResult(vm.evalCode(tools.bridge, "tools")), vm.undefined, send));

  let deadline = performance.now() + program.timeoutMs;
  let interrupted = false;
  const isOutOfTime = (): boolean => (interrupted ||= performance.now() > deadline);
  vm.runtime.setInterruptHandler(isOutOfTime);

  function fail(error: QuickJS.QuickJSHandle): Outcome {
    if (interrupted) return { output, failure: "time" };
    // With no memory left, QuickJS throws null because it cannot make an Error.
    if (vm.sameValue(error, vm.null) || vm.callFunction(log, vm.undefined, error).error) output += "out of memory";
    return { output, failure: "error" };
  }

  function start(): QuickJS.VmCallResult<QuickJS.QuickJSHandle> {
    const script = vm.evalCode(program.source, "code.js", ALLOW_TOP_LEVEL_AWAIT);
    // Models often end a script with `return`.
    if (!script.error || vm.dump(script.error.dup())?.message !== "return not in a function") return script;
    return vm.evalCode(`await (async () => {${program.source}\n})()`, "code.js", ALLOW_TOP_LEVEL_AWAIT);
  }

  /** Calls a function of the bridge, and returns what it threw. */
  function tell(method: string, ...values: QuickJS.QuickJSHandle[]): QuickJS.QuickJSHandle | undefined {
    const target = vm.getProp(bridge as QuickJS.QuickJSHandle, method);
    const result = vm.callFunction(target, vm.undefined, values);
    for (const handle of [target, ...values]) handle.dispose();
    if (result.error) return result.error;
    result.value.dispose();
    return undefined;
  }

  /** Waits for one reply, which is not the program's own time, and hands it over. */
  async function hear(): Promise<QuickJS.QuickJSHandle | undefined> {
    const leftMs = deadline - performance.now();
    const { number, json } = await pause({ output: "", calls: calls.splice(0) });
    deadline = performance.now() + leftMs;
    open--;
    // Text is copied in with no check that there is room, so the program must show first that there is.
    const noRoom = tell("reserve", vm.newNumber(3 * Buffer.byteLength(json)));
    return noRoom ?? tell("settle", vm.newNumber(number), vm.newString(json));
  }

  const started = start();
  if (started.error) return fail(started.error);
  let value: QuickJS.QuickJSHandle | undefined;
  let state: QuickJS.JSPromiseState = { type: "pending", error: new Error() };
  let hasLeftCalls = false;
  // As in Node, a program that has reached its end goes on while calls that it did not await are open.
  while (true) {
    const jobs = vm.runtime.executePendingJobs();
    if (jobs.error) return fail(jobs.error);
    if (state.type === "pending") state = vm.getPromiseState(value ?? started.value);
    if (state.type === "fulfilled" && !value) {
      // The script's promise gives `{ value }`, and that value may be a promise too.
      value = vm.getProp(state.value, "value");
      state = vm.getPromiseState(value);
    }
    if (interrupted || (open > 0 && isOutOfTime())) return { output, failure: "time" };
    if (state.type === "rejected") return fail(state.error);
    if (open === 0) break;
    hasLeftCalls ||= state.type === "fulfilled";
    const thrown = await hear();
    if (thrown) return fail(thrown);
  }
  if (state.type === "pending") return { output: `${output}A promise never settled.`, failure: "error" };
  const shown = vm.typeof(state.value) === "undefined" ? undefined : vm.callFunction(log, vm.undefined, state.value);
  if (shown?.error) return fail(shown.error);
  // QuickJS does not report a rejection that nothing handles, so such a program cannot be said to have worked.
  return hasLeftCalls ? { output: `${NOT_AWAITED}\n${output}`, failure: "error" } : { output };
}
