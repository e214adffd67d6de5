import { AGENT_FLAGS, LIMIT_FLAGS, limitsFrom, selectionFrom } from "../agent-flags.js";
import { EXIT } from "../exit.js";
import { defineCommand, numberFlag } from "../flags.js";
import { printLine } from "../view/output.js";

export const command = defineCommand({
  flags: {
    port: { value: "N", help: "Default 4747. 0 picks a free one" },
    host: { value: "ADDRESS", help: "Default 127.0.0.1. Any address beyond this machine needs KANGAE_API_KEYS" },
    "no-auth": { help: "Let any program on this machine in, with no token" },
    ...AGENT_FLAGS,
    ...LIMIT_FLAGS,
  },
  async run(flags): Promise<number> {
    const { runUntilSignal, startServer } = await import("@kangae/server");
    const server = await startServer({
      port: numberFlag("port", flags.port, { min: 0 }),
      host: flags.host,
      noAuth: flags["no-auth"],
      config: flags.config,
      selection: selectionFrom(flags),
      limits: limitsFrom(flags),
    });
    const closed = runUntilSignal(server);
    printLine(server.studioUrl);
    await closed;
    return EXIT.completed;
  },
});
