// Prints the seconds from the start of this process to the model's first token, for an agent with the command's tools.
import { createAgent } from "@kangae/core";
import { local } from "@kangae/local";
import { react } from "@kangae/react";
import { calculator } from "@kangae/tools/calculator";
import { clock } from "@kangae/tools/clock";

const [file, modelsDir, threads] = process.argv.slice(2);
const model = local(file, { modelsDir, threads: Number(threads) });
const { stream } = model;
model.stream = async (request, call) => {
  await stream({ ...request, maxOutputTokens: 1 }, call);
  console.log(process.uptime());
  process.exit(0);
};
await createAgent({ model, strategy: react(), tools: [calculator(), clock()] }).run("What is 1234 * 5678?");
