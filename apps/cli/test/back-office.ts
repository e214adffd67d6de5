import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { asJson, terminal, toolCall } from "./terminal.js";

export const TASK = "Refund the broken lamp on order 1042";
export const REFUND = 'refund {"amount":72,"account":"JP-7"}';

const step = (tool) => ({ step: `use-${tool}`, tool });
const AFTER_THE_FAILURE = ["find_archived", "calculator", "ask_user", "refund"];

/** A model for the job that remembers nothing: each reply follows from the request, as a real one's must after a restart. */
export function officeModel({ messages, outputSchema, tools }) {
  const all = messages.map(({ text }) => text).join("\n");
  const found = (pattern) => pattern.exec(all)?.[1];
  const resultOf = (tool) => found(new RegExp(`use-${tool}.*\\s+Result: (\\S+)`));
  const wanted = Object.keys(outputSchema?.properties ?? {});
  if (wanted.includes("goal"))
    return asJson({ goal: "Refund 1042", plan: ["read_policy", "find_order", "refund"].map(step) });
  if (all.includes("New steps would start") && !all.includes("Answer the request")) {
    const needsArchive = all.includes("try the archive") && !all.includes("use-find_archived");
    return asJson(
      needsArchive
        ? { reason: "Not found.", decision: "revise", plan: AFTER_THE_FAILURE.map(step) }
        : { reason: "Fine.", decision: "continue" },
    );
  }
  if (wanted.includes("refunded")) return asJson({ order: "1042", refunded: Number(found(/Refunded (\d+)/)) });
  if (tools.length === 0) return `Refunded ${all.includes("receipt") ? resultOf("calculator") : 0}.`;

  const tool = found(/Step: use-(\w+)/);
  const inputs = {
    find_order: { id: "1042" },
    find_archived: { id: "1042" },
    calculator: { expression: `${found(/"price":(\d+)/)} * ${found(/(\d+)% of/)} / 100` },
    ask_user: { question: "Which account?" },
    refund: { amount: Number(resultOf("calculator")), account: resultOf("ask_user") },
  };
  return toolCall(tool, inputs[tool]);
}

export function office() {
  const place = terminal({ "kangae.config.mjs": readFileSync(new URL("fixtures/back-office.mjs", import.meta.url)) });
  const log = join(place.dir, "executions.log");
  const executions = () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []);
  return { ...place, executions, refunds: () => executions().filter((line) => line.startsWith("refund")) };
}
