import { listTools, openProject } from "@kangae/config";
import type { Tool } from "@kangae/core";
import { CONFIG_FLAGS } from "../agent-flags.js";
import { EXIT } from "../exit.js";
import { defineCommand } from "../flags.js";
import { printJson, printLine } from "../view/output.js";
import { table } from "../view/table.js";
import { safeLine } from "../view/text.js";

export const command = defineCommand({
  flags: { ...CONFIG_FLAGS, json: { help: "Prints { tools, agents }" } },
  async run(flags): Promise<number> {
    const project = await openProject({ cwd: process.cwd(), config: flags.config });
    const agents: Record<string, ReturnType<typeof describe>[]> = {};
    try {
      const names = flags.agent ? [flags.agent] : project.agentNames;
      for (const agent of names.length > 0 || !project.configFile ? names : [undefined]) {
        agents[agent ?? "default"] = (await project.select({ agent })).tools.map(describe);
      }
    } finally {
      await project.close();
    }

    const tools = listTools();
    const builtin = table(
      tools.map(({ usage, description, isDefault }) => [usage, description + (isDefault ? " (on by default)" : "")]),
    );
    const configured = Object.entries(agents).map(([name, own]) => {
      const rows = own.map((tool) => [
        `  ${tool.name}`,
        tool.effect,
        `approval: ${tool.approval}`,
        safeLine(tool.description, 70),
      ]);
      return `Agent ${name}:\n${table(rows) || "  no tools"}`;
    });
    if (flags.json) printJson({ tools, agents });
    else printLine([builtin, ...configured].join("\n\n"));
    return EXIT.completed;
  },
});

function describe(tool: Tool): { name: string; description: string; effect: string; approval: string } {
  const { name, description, needsApproval } = tool;
  const approval = typeof needsApproval === "function" ? "sometimes" : needsApproval ? "always" : "never";
  return { name, description, effect: "flow" in tool ? "flow" : (tool.effect ?? "write"), approval };
}
