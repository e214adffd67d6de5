// What the mock model says. It goes by the task and by what is asked for, so that runs can overlap.
export const TASKS = {
  puzzle: "Make 24 from 4, 9, 10 and 13, using each number once.",
  lamp: "The lamp on order 1042 arrived broken. Put it right.",
  refund: "Refund order 1042",
  capital: "オーストラリアの首都はどこですか？",
  vote: "What is 17% of 2,300?",
  markup: '<img src="/planted.png" onerror="document.title=1"> **bold** [link](/planted)',
  slow: "Take your time",
  broken: "Fail once",
  parcel: "Ship the parcel",
  table: "Compare the lamps",
};

const TABLE = `**「机上灯」**がおすすめです。a -> b

| 品番 | Name | Wattage | Colour temperature | Warranty | Price |
|---|---|--:|---|---|--:|
| L-1042 | Desk lamp | 9 | Daylight | 24 months | $64 |

\`\`\`sql
select * from lamps where price <= 64;
\`\`\`

![chart](/planted.png) [shop](https://shop.example/lamps) [run](javascript:void(0))`;

/** Each thought with its verdict, under the thought that it follows. */
const THOUGHTS = {
  "No steps yet.": {
    "4 + 9 = 13, leaving 10, 13, 13": "likely",
    "13 − 9 = 4, leaving 4, 4, 10": "sure",
    "9 × 10 = 90, leaving 4, 13, 90": "impossible",
  },
  "4 + 9 = 13, leaving 10, 13, 13": {
    "13 + 13 = 26, leaving 10, 26": "impossible",
    "13 − 10 = 3, leaving 3, 13": "impossible",
  },
  "13 − 9 = 4, leaving 4, 4, 10": {
    "10 − 4 = 6, leaving 4, 6": "sure",
    "4 × 4 = 16, leaving 10, 16": "likely",
    "10 + 4 = 14, leaving 4, 14": "impossible",
  },
  "10 − 4 = 6, leaving 4, 6": {
    "Answer: (13 − 9) × (10 − 4) = 24": "sure",
    "4 + 6 = 10, not 24": "impossible",
  },
  "4 × 4 = 16, leaving 10, 16": { "10 + 16 = 26, not 24": "impossible" },
};
const VERDICTS = Object.assign({}, ...Object.values(THOUGHTS));

const call = (name, input) => ({ toolCalls: [{ name, input }] });
const json = (value) => JSON.stringify(value);

function searchReply(prompt) {
  const latest = [...prompt.matchAll(/^Step \d+: (.*)/gm)].at(-1)?.[1] ?? "No steps yet.";
  if (prompt.includes("different options")) return json({ options: Object.keys(THOUGHTS[latest] ?? {}) });
  return json({ reason: `After ${latest.split(",")[0]}`, verdict: VERDICTS[latest] });
}

function lampReply(last, asks) {
  if (asks.goal) {
    const plan = [
      { step: "Look up order 1042", tool: "find_order" },
      { step: "Check that a replacement is in stock", tool: "check_stock" },
      { step: "Promise a replacement", tool: "none" },
    ];
    return json({ goal: "Make good the broken lamp on order 1042", plan });
  }
  if (asks.decision) {
    const plan = [{ step: "Refund the $64 that was paid", tool: "refund" }];
    if (last.text.includes("[done] Refund"))
      return json({ reason: "The refund is made.", decision: "finish", plan: [] });
    if (last.text.includes("[failed]"))
      return json({ reason: "The lamp is discontinued, so it cannot be replaced.", decision: "revise", plan });
    return json({ reason: "The order was found.", decision: "continue", plan: [] });
  }
  if (last.text.includes("Step: Look up")) return call("find_order", { order: "1042" });
  if (last.text.includes("Step: Check")) return call("check_stock", { item: "Desk lamp" });
  if (last.text.includes("Step: Refund")) return call("refund", { order: "1042", amount: 64 });
  return "The lamp is discontinued, so I refunded $64.";
}

function capitalReply(last, asks) {
  const isRight = last.text.includes("キャンベラ");
  if (asks.verdict)
    return json(
      isRight ? { reason: "正しい。", verdict: "right" } : { reason: "最大の都市と混同している。", verdict: "wrong" },
    );
  if (last.text.includes("It was not accepted")) return "人口の多さではなく、連邦議会の所在地を確かめる。";
  return last.text.includes("連邦議会") ? "首都はキャンベラです。" : "シドニーです。";
}

export function createScript() {
  const turns = new Map();
  return ({ messages, outputSchema }) => {
    const task = messages[0].text;
    const last = messages.at(-1);
    const asks = outputSchema?.properties ?? {};
    const turn = (turns.get(task) ?? 0) + 1;
    turns.set(task, turn);
    const [, calls, length] = /^Echo (\d+) texts of (\d+)/.exec(task) ?? [];

    if (calls) return turn > calls ? "All echoed." : call("echo", { text: `${turn} `.padEnd(Number(length), "lamp ") });
    if (task.startsWith(TASKS.puzzle)) return searchReply(last.text);
    if (task.includes("broken lamp") || task.startsWith(TASKS.lamp)) return lampReply(last, asks);
    if (task.includes(TASKS.capital)) return capitalReply(last, asks);
    if (task.includes(TASKS.vote)) return `Answer: ${turn % 3 === 2 ? 381 : 391}`;
    if (task === TASKS.slow) return { text: "Still thinking. ".repeat(5000), frameDelayMs: 100, fault: "stall" };
    if (last.text === "Fail always") return { error: { status: 401, message: "Bad key" } };
    if (task === TASKS.broken) return turn === 1 ? { error: { status: 401, message: "Bad key" } } : "Mended.";
    if (last.role === "tool") return `The tool said: ${last.text} (reply ${turn})`;
    if (task === TASKS.refund)
      return { text: "I will refund it in full.", ...call("refund", { order: "1042", amount: 64 }) };
    if (task === TASKS.table) return TABLE;
    if (task.startsWith("Refund each of ")) {
      const inputs = task
        .split(" ")
        .slice(3)
        .map((order, index) => ({ order, amount: 100 * (index + 1) }));
      return { toolCalls: inputs.map((input) => ({ name: "refund", input })) };
    }
    if (task === "Garble" && messages.length === 1) return { toolCalls: [{ name: "echo", arguments: "{{{" }] };
    if (task === TASKS.parcel) return call("ship", {});
    if (task === TASKS.markup) return call("echo", { text: task });
    return `Heard ${messages.length}: ${last.text}`;
  };
}
