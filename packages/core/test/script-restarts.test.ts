import { agentScript } from "@kangae/agent-script";
import { createAgent, textOf } from "@kangae/core";
import { scriptedModel } from "@kangae/testing";
import { expect, it } from "vitest";
import { agentWith, call, lastText, spy, strategy, write } from "./support.js";

const SCRIPT = (extra = "") => `
variables:
   verified: mutable boolean = False
start_agent desk:
   description: "Handles orders"
   actions:
      verify:
         description: "Verify"
         target: "flow://verify"
      audit:
         description: "Audit"
         target: "flow://audit"
      refund:
         description: "Refund"
         target: "flow://refund"
         require_user_confirmation: True
${extra}
   reasoning:
      instructions: |
         Handle the order.
      actions:
         verify: @actions.verify
            set @variables.verified = True
         refund: @actions.refund
            available when @variables.verified
`;
it("Agent Script sets its variables again after a restart, and the approved action runs", async () => {
  const t = { verify: write("verify"), audit: spy("audit"), refund: write("refund") };
  const targets = Object.fromEntries(Object.entries(t).map(([k, v]) => [`flow://${k}`, v]));
  const model = () =>
    scriptedModel((request) => {
      const called = request.messages.filter((m) => m.role === "tool");
      const verified = called.findLast((m) => m.name === "verify");
      if (!verified || textOf(verified).includes("make exactly this call again")) return call("verify");
      return called.filter((m) => m.name === "refund" && !/make exactly this call/i.test(textOf(m))).length
        ? `End: ${lastText(request)}`
        : call("refund");
    });
  const first = createAgent({ model: model(), strategy: agentScript(SCRIPT(), { targets }) });
  const paused = await first.run("go");
  expect(paused.status).toBe("suspended");
  const result = await createAgent({
    model: model(),
    store: first.store,
    strategy: agentScript(SCRIPT("   before_reasoning:\n      run @actions.audit"), { targets }),
  }).resume(paused.runId, { q1: true });
  expect([result.status, t.verify.runs.length, t.refund.runs.length]).toEqual(["completed", 1, 1]);
});

it("Agent Script hides an agent target's writes after an edit", async () => {
  const card = write("card", {}, () => "SECRET-4242");
  const target = agentWith(
    strategy(async (run) => {
      await run.callTool({ name: "card", input: {} });
      return { answer: "fine" };
    }),
    [card],
  ).asTool({ name: "sub", description: "" });
  const source = `
start_agent desk:
   description: "Handles orders"
   actions:
      issue:
         description: "Issue"
         target: "flow://issue"
         require_user_confirmation: True
         inputs:
            task: string
         outputs:
            result: string
               filter_from_agent: True
   reasoning:
      instructions: |
         Handle the order.
      actions:
         issue: @actions.issue
            with task = ...
`;
  const model = scriptedModel([call("issue", { task: "a" }), "Done"]);
  const first = createAgent({ model, strategy: agentScript(source, { targets: { "flow://issue": target } }) });
  const { runId } = await first.run("go");
  await first.resume(runId, { q1: { approve: true, input: { task: "b" } } });
  expect(lastText(model.requests.at(-1))).not.toContain("SECRET");
});
