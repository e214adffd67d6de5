import { agentScript } from "@kangae/agent-script";
import { cancelRun, createAgent, memoryStore } from "@kangae/core";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";
import { call, lastText, offered, talk } from "./support.js";

const STUDIO = `system:
  instructions: "You run a pottery studio."
  messages:
    welcome: "Welcome, {!@variables.guest}."
    error: "That went wrong."
connection chat:
  escalation_message: "Fetching the owner for {!@variables.guest}."
variables:
  guest: linked string
    source: @MessagingEndUser.Name
  visits: mutable number = 0
  passes: mutable number = 0
  exits: mutable number = 0
  glaze: mutable string = ""
start_agent door:
  reasoning:
    actions:
      to_wheel: @utils.transition to @topic.wheel
      to_till: @utils.transition to @subagent.till
      ask_wheel: @subagent.wheel
      human: @utils.escalate
      bye: @utils.end_session
topic wheel:
  description: "Throwing pots"
  system:
    instructions: "You teach throwing."
  before_reasoning:
    set @variables.visits = @variables.visits + 1
  reasoning:
    instructions: ->
      set @variables.passes = @variables.passes + 1
      | Glaze: {!@variables.glaze}
    actions:
      choose: @utils.setVariables
        with glaze = ...
      to_till: @utils.transition to @subagent.till
  after_reasoning:
    set @variables.exits = @variables.exits + 1
    if @variables.glaze == "gold":
      transition to @subagent.till
subagent till:
  reasoning:
    instructions: | Last said: {!@system_variables.last_reply}
`;
const guest = { variables: { guest: "Haru" } };
const toWheel = call("to_wheel");

test("hooks run once a visit, instructions once a call, and every turn begins at the start with the variables kept", async () => {
  const chat = talk(
    STUDIO,
    [toWheel, call("choose", { glaze: "ash" }), "Ash it is.", toWheel, call("choose"), "Still ash."],
    guest,
  );
  await chat.say("Ash glaze, please");
  expect(chat.state).toEqual({
    topic: "wheel",
    variables: { guest: "Haru", visits: 1, passes: 2, exits: 1, glaze: "ash" },
  });
  expect(chat.requests.map(({ system }) => system)).toEqual([
    "You run a pottery studio.",
    "You teach throwing.\n\nGlaze: ",
    "You teach throwing.\n\nGlaze: ash",
  ]);
  expect(chat.requests[0]?.tools?.[0]?.description).toBe("Throwing pots");
  await chat.say("Which one was it?");
  expect(chat.labels.slice(3)).toEqual(["door", "wheel", "wheel"]);
  expect(chat.state.variables).toMatchObject({ visits: 2, glaze: "ash" });
  expect(chat.noted("welcome")).toEqual([{ text: "Welcome, Haru.", message: "Welcome, Haru." }]);
  expect(agentScript(STUDIO, guest).welcome).toBe("Welcome, Haru.");
});

test("a note's text is one line, whatever the model wrote", async () => {
  const chat = talk(STUDIO, [toWheel, call("choose", { glaze: `a\u2028b\x9b${"c".repeat(900)}` }), "Done."]);
  await chat.say("Hello");
  expect(chat.noted("variable").find(({ name }) => name === "glaze")?.text).toMatch(/^glaze = "a b\ufffdc{200,300}…$/);
  expect(chat.noted("transition").map(({ text }) => text)).toEqual(["→ door", "door → wheel"]);
});

test("with reset_to_initial_node off, a turn begins where the last ended", async () => {
  const chat = talk(`${STUDIO}config:\n  runtime:\n    reset_to_initial_node: False`, [toWheel, "Hello.", "Again."]);
  await chat.say("One");
  await chat.say("Two");
  expect(chat.labels).toEqual(["door", "wheel", "wheel"]);
});

test("a transition waits for the other calls, the last one wins, and after_reasoning is skipped", async () => {
  const both = { calls: [{ name: "to_till" }, { name: "to_wheel" }] };
  const leave = { calls: [{ name: "to_till" }, { name: "choose", input: { glaze: "ash" } }] };
  const chat = talk(STUDIO, [both, leave, "Paid."]);
  await chat.say("Hello");
  expect(chat.state).toMatchObject({ topic: "till", variables: { visits: 1, exits: 0, glaze: "ash" } });
});

test("a transition after a reply runs its target too, and the last reply is the answer", async () => {
  const chat = talk(STUDIO, [toWheel, call("choose", { glaze: "gold" }), "Gold is extra.", "That is 900 yen."]);
  expect((await chat.say("Gold")).answer).toBe("That is 900 yen.");
  expect(chat.noted("reply")).toMatchObject([{ message: "Gold is extra." }]);
  expect(chat.requests[3]?.system).toContain("Last said: Gold is extra.");
});

test("a delegate gets a full entry, its transitions are followed, and only its last reply comes back", async () => {
  const chat = talk(STUDIO, [
    call("ask_wheel"),
    call("choose", { glaze: "gold" }),
    "Private.",
    "900 yen.",
    "It costs 900.",
  ]);
  expect((await chat.say("Price of gold?")).answer).toBe("It costs 900.");
  expect(chat.state).toMatchObject({ topic: "door", variables: { visits: 1, exits: 1 } });
  expect(lastText(chat.requests[4])).toBe("900 yen.");
  expect(JSON.stringify(chat.requests[4])).not.toContain("Private.");
});

test("escalation sends the connection's message and tells the host", async () => {
  const chat = talk(STUDIO, [call("human"), "Back again."], guest);
  expect(await chat.say("The owner!")).toMatchObject({
    stopReason: "escalated",
    answer: "Fetching the owner for Haru.",
  });
  expect((await chat.say("Hello?")).answer).toBe("Back again.");
});

test("an ended session runs no further call and stays closed", async () => {
  const chat = talk(STUDIO, [{ text: "Goodbye!", calls: [{ name: "bye" }, { name: "ask_wheel" }] }]);
  expect(await chat.say("Bye")).toMatchObject({ stopReason: "sessionEnded", answer: "Goodbye!" });
  expect(await chat.say("Wait")).toMatchObject({ stopReason: "sessionEnded", answer: "This conversation has ended." });
  expect(chat.requests).toHaveLength(1);
});

const FORM = `variables:
  name: mutable string
  age: mutable number
start_agent door:
  reasoning:
    actions:
      join: @utils.transition to @subagent.form
subagent form:
  reasoning:
    instructions: ->
      collect @variables.name
        message: "お名前は？"
      collect @variables.age
        message: "How old are you, {!@variables.name}?"
`;

test("collect asks for one variable at a time and holds the subagent until all are filled", async () => {
  const replies = [
    call("join"),
    "Name?",
    call("capture_name", { name: "蓮" }),
    "Age?",
    call("capture_age", { age: "9" }),
    "Done.",
    "Hi.",
  ];
  const chat = talk(FORM, replies);
  for (const text of ["Sign me up", "蓮です", "9", "Hello"]) await chat.say(text);
  expect(chat.labels).toEqual(["door", "form", "form", "form", "form", "form", "door"]);
  expect([1, 3, 5].map((index) => offered(chat.requests[index]))).toEqual([
    ["capture_name(name)", "cancel_collection()"],
    ["capture_age(age)", "cancel_collection()"],
    [],
  ]);
  expect(chat.requests[1]?.system).toMatch(/お名前は？(?!.*How old)/s);
  expect(chat.requests[3]?.system).toContain("How old are you, 蓮?");
  expect(chat.state.variables).toEqual({ name: "蓮", age: 9 });
});

test("a cancelled collect lets the next turn begin at the start", async () => {
  const chat = talk(FORM, [call("join"), "Name?", call("cancel_collection"), "No problem.", "Hi."]);
  for (const text of ["Sign me up", "Never mind", "Hello"]) await chat.say(text);
  expect(chat.labels).toEqual(["door", "form", "form", "form", "door"]);
  expect(chat.requests[3]?.system).toBeUndefined();
});

test("a classifier must choose a tool, and a subagent's model is looked up among the agent's", async () => {
  const router = scriptedModel([call("join")]);
  const settings = '  model_config:\n    model: "model://HyperClassifier"\n    params:\n      temperature: 0.2\n';
  const source = FORM.replace("start_agent door:\n", `start_agent door:\n${settings}`);
  const chat = talk(source, ["Name?"], {}, { models: { "model://HyperClassifier": router } });
  await chat.say("Hello");
  expect(router.requests).toMatchObject([{ toolChoice: "required", temperature: 0.2 }]);
  expect(chat.requests[0]?.toolChoice).toBeUndefined();
});

const CONNECTED = `variables:
  asked: mutable boolean = False
start_agent door:
  before_reasoning:
    transition to @connected_subagent.billing
connected_subagent billing:
  target: "agent://Billing"
  after_response:
    set @variables.asked = True
`;

test("another agent stands in for a connected subagent", async () => {
  const model = scriptedModel(({ messages }) => `You asked: ${lastText({ messages })}`);
  const billing = createAgent({ model, strategy: react() }).asTool({ description: "Bills" });
  const chat = talk(CONNECTED, [], { targets: { "agent://Billing": billing } });
  expect((await chat.say("What do I owe?")).answer).toBe("You asked: What do I owe?");
  expect(chat.state.variables).toEqual({ asked: true });
});

test.each([
  ["subagent_unavailable", CONNECTED, "scriptError"],
  ["too_many_transitions", "start_agent a:\n before_reasoning:\n  transition to @topic.a", "scriptLimit"],
  ["delegation_too_deep", "start_agent a:\n reasoning:\n  actions:\n   go: @topic.a", "scriptLimit"],
  [
    "too_many_model_calls",
    "start_agent a:\n reasoning:\n  actions:\n   go: @utils.transition to @topic.a",
    "scriptLimit",
  ],
  [
    "value_too_large",
    "variables:\n s: mutable list[string] = []\nstart_agent a:\n before_reasoning:\n  set @variables.s = [@variables.s, @variables.s]\n  transition to @topic.a",
    "scriptError",
  ],
])("%s ends the turn with the error message", async (code, source, stopReason) => {
  const chat = talk(source, () => call("go"));
  expect(await chat.say("Hello")).toMatchObject({
    status: "completed",
    stopReason,
    answer: "Sorry, something went wrong.",
  });
  expect(chat.warnings().at(-1)).toBe(code);
});

test.each([
  ["emptyAnswer", ["", " ", ""]],
  ["modelRefused", [{ text: "No.", finish: "refusal" as const }]],
])("%s gives the script's error message", async (stopReason, replies) => {
  expect(await talk(STUDIO, replies).say("Hello")).toMatchObject({ stopReason, answer: "That went wrong." });
});

test("a model that repeats one call is made to answer, and the variables are kept", async () => {
  const chat = talk(STUDIO, ({ tools }, { index }) => {
    if (!tools) return "Ash, then.";
    return index === 0 ? toWheel : call("choose", { glaze: "ash" });
  });
  expect(await chat.say("Ash")).toMatchObject({ stopReason: "repeatedCall", answer: "Ash, then." });
  expect(chat.state.variables.glaze).toBe("ash");
});

test("one of the agent's limits ends in a best-effort answer, and the turn's variables are kept", async () => {
  const replies = [toWheel, call("choose", { glaze: "ash" }), "So far: ash.", toWheel, "Hello."];
  const chat = talk(STUDIO, replies, {}, { limits: { modelCalls: 3 } });
  expect(await chat.say("Ash")).toMatchObject({ stopReason: "modelCalls", answer: "So far: ash." });
  await chat.say("Again");
  expect(chat.state.variables).toMatchObject({ glaze: "ash", visits: 2 });
});

test.each(["fails", "is interrupted", "is cancelled from elsewhere"])(
  "a turn that %s keeps its variables",
  async (how) => {
    const [store, ctrlC] = [memoryStore(), new AbortController()];
    const replies = [toWheel, call("choose", { glaze: "ash" })];
    async function stop() {
      if (how === "is interrupted") ctrlC.abort();
      if (how === "is cancelled from elsewhere") await cancelRun(store, (await store.listRuns())[0].runId);
      return new Error("Down.");
    }
    const model = scriptedModel((_request, { index }) => replies[index] ?? stop());
    const agent = createAgent({ model, strategy: agentScript(STUDIO), store });
    expect((await agent.run("Ash", { threadId: "thread", signal: ctrlC.signal })).status).toBe(
      how === "fails" ? "failed" : "cancelled",
    );
    const chat = talk(STUDIO, [toWheel, "Hello."], {}, { store });
    await chat.say("Again");
    expect(chat.state.variables).toMatchObject({ glaze: "ash", visits: 2 });
  },
);

test("a script that is used as a tool keeps nothing in its caller's thread", async () => {
  const model = scriptedModel([
    call("studio", { task: "Ash" }),
    toWheel,
    call("choose", { glaze: "ash" }),
    "Ash.",
    new Error("Down."),
  ]);
  const studio = createAgent({ name: "studio", model, strategy: agentScript(STUDIO) }).asTool({ description: "" });
  const caller = createAgent({ model, strategy: react(), tools: [studio] });
  await caller.run("Ash", { threadId: "thread" });
  const chat = talk(STUDIO, [toWheel, "Hello."], {}, { store: caller.store });
  await chat.say("Again");
  expect([model.requests.length, chat.state.variables.glaze]).toEqual([5, ""]);
});

test("a supplied variable must be declared, and of its type", () => {
  expect(() => agentScript(STUDIO, { variables: { gest: "a" } })).toThrow("Did you mean guest?");
  expect(() => agentScript(STUDIO, { variables: { visits: "2" } })).toThrow("must be of type number");
});
