import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, it } from "vitest";
import { office, officeModel, REFUND, TASK } from "./back-office.js";
import { served } from "./terminal.js";

/** The job makes 11 model calls, and the 8th asks for the refund. */
const MODEL_CALLS = 11;
const REFUND_CALL = 8;
/** Long enough for several kills to fall inside the refund, however long it takes to start. */
const env = { REFUND_MS: "80" };

// A point is a moment shortly after one of the model's replies, so it falls inside the job on a machine of any speed.
// Half of them follow the call that asks for the refund, where the most can go wrong.
const anywhere = fc.record({ call: fc.integer({ min: 1, max: MODEL_CALLS }), ms: fc.integer({ min: 0, max: 8 }) });
const nearRefund = fc.record({ call: fc.constant(REFUND_CALL), ms: fc.integer({ min: 0, max: 160 }) });
const points = [anywhere, nearRefund].flatMap((kind) => fc.sample(fc.noBias(kind), { seed: 2026, numRuns: 25 }));

const seen = { kills: 0, unknownOutcomes: 0 };

it.each(points)("SIGKILL $ms ms after model call $call loses no answer and refunds once", async ({ call, ms }) => {
  const { start, refunds, json } = office();
  let running: ReturnType<typeof start>;
  const server = await served((request, index) => {
    const { child } = running;
    if (index + 1 === call) setTimeout(ms).then(() => child.kill("SIGKILL"));
    return officeModel(request);
  });

  let args = ["run", TASK, ...server.flags];
  let result = { status: "new", questions: [] };
  for (let turn = 0; turn < 6 && result.status !== "completed"; turn++) {
    running = start([...args, "--yes", "--json"], { env });
    const { signal, stdout } = await running.done;
    result = signal ? { status: "killed", questions: [] } : JSON.parse(stdout);
    const kind = result.questions[0]?.kind;
    if (signal) seen.kills++;
    if (kind === "unknown-outcome") seen.unknownOutcomes++;
    // The person looks at the payment system, and says what they find.
    const finding = refunds().length > 0 ? ["--answer", "receipt R-1"] : ["--retry"];
    args = ["resume", "last", ...(kind === "input" ? ["--answer", "JP-7"] : kind === "unknown-outcome" ? finding : [])];
  }

  expect(refunds()).toEqual([REFUND]);
  expect(await json("resume", "last")).toMatchObject({
    output: { order: "1042", refunded: 72 },
    usage: { modelCalls: MODEL_CALLS },
  });
  // Only the call that was in flight may be made again.
  expect(server.requests.length - MODEL_CALLS).toBeLessThanOrEqual(1);
});

it("the kills landed, some of them inside the refund", () => {
  // A process that has just suspended or finished can exit before its kill arrives.
  expect(seen.kills).toBeGreaterThanOrEqual(40);
  expect(seen.unknownOutcomes).toBeGreaterThan(0);
});
