import type { GenerateRequest, Run, Strategy } from "@kangae/core";

/** The same strategy, with this temperature for every call in it, however deeply nested, that names none. */
export function withTemperature(strategy: Strategy, temperature: number): Strategy {
  function wrap(run: Run): Run {
    return {
      ...run,
      get tools(): Run["tools"] {
        return run.tools;
      },
      generate: ((request: GenerateRequest) => run.generate({ temperature, ...request })) as Run["generate"],
      child: (child, input, options) => run.child(withTemperature(child, temperature), input, options),
      map: (name, items, fn, options) => run.map(name, items, (item, inner, at) => fn(item, wrap(inner), at), options),
    };
  }
  return {
    name: strategy.name,
    stopReasons: strategy.stopReasons,
    run: (run, input) => strategy.run(wrap(run), input),
  };
}
