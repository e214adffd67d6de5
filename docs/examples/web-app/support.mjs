// All of this app's Kangae code.
import { appendFile } from "node:fs/promises";
import { tool } from "@kangae/core";
import { createHandler } from "@kangae/server";
import { sqliteStore } from "@kangae/sqlite";
import { searchDocs } from "@kangae/tools/docs";
import { z } from "zod";

export function supportDesk({ data, userOf }) {
  const refund = tool({
    name: "refund",
    description: "Refund an amount in yen on an order",
    input: z.object({ order: z.string(), yen: z.number().positive() }),
    needsApproval: true,
    async execute({ order, yen }, { owner, key }) {
      // A payment service would be given `key` as its idempotency key.
      await appendFile(`${data}/refunds.jsonl`, `${JSON.stringify({ owner, order, yen, key })}\n`);
      return `Refunded ${yen} yen on order ${order}.`;
    },
  });

  const instructions = process.env.INSTRUCTIONS ?? "You are a shop's support desk. Check the policy before a refund.";
  return createHandler({
    agents: { support: { instructions, tools: [refund, searchDocs({ dir: "policies" })] } },
    store: sqliteStore(`${data}/runs.db`),
    basePath: "/api/kangae",
    async authenticate(_request, context) {
      const user = await userOf(context);
      return user && { owner: user };
    },
  });
}
