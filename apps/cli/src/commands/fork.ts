import { forkRun } from "@kangae/core";
import { AGENT_FLAGS, LIMIT_FLAGS, limitsFrom, MODEL_FLAGS, OUTPUT_FLAGS, selectionFrom } from "../agent-flags.js";
import { drive, reportResult } from "../drive.js";
import { defineCommand, numberFlag } from "../flags.js";
import { sessionOf, withSession } from "../session.js";
import { absoluteConfig, findRun, STORE_FLAGS, withStore } from "../stored-runs.js";

export const command = defineCommand({
  arguments: "RUN",
  flags: {
    step: { value: "N", help: "The first step to do again, as kangae show numbers them. Default 1" },
    ...MODEL_FLAGS,
    playbook: AGENT_FLAGS.playbook,
    ...LIMIT_FLAGS,
    ...OUTPUT_FLAGS,
    ...STORE_FLAGS,
  },
  run: (flags, positionals) =>
    withStore(flags, async (store) => {
      const trace = await findRun(store, positionals);
      const step = numberFlag("step", flags.step);
      const limits = limitsFrom(flags);
      const options = { ...sessionOf(trace, selectionFrom(flags), absoluteConfig(flags)), quiet: flags.quiet };
      return withSession(options, async (session) => {
        const { agent, meta } = session;
        const { runId } = await forkRun(store, trace.record.runId, { step });
        return reportResult(
          session,
          flags,
          await drive(session, flags, (run) => agent.resume(runId, {}, { ...run, limits, meta })),
        );
      });
    }),
});
