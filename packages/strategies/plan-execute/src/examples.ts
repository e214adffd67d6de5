import type { JsonObject } from "@kangae/core";
import { NO_TOOL, type Proposal, type Proposed, type Step } from "./plan.js";

export const QUESTION = "How many minutes does the ferry take?";
export const GOAL = "The ferry's crossing time in minutes";
const HALL = "A hall has 18 rows of 25 seats, and 60% of them are taken. How many are free?";

const find = { step: "Find the ferry's crossing time.", tool: "search_docs", input: { query: "ferry" } };
const convert = { step: "Convert the crossing time to minutes.", tool: "calculator", needs: [1] };
const seats = { step: "Calculate the number of free seats.", tool: "calculator" };
const year = { step: "Find the current year.", tool: "clock" };
const age = { step: "Subtract 1951 from the current year.", tool: "calculator", needs: [1] };

const found: Step = {
  ...find,
  number: 1,
  needs: [],
  status: "done",
  result: "[holiday.md]\nThe ferry crossing takes 3.5 hours.",
};
const notFound: Step = { ...found, status: "failed", result: "Nothing mentions a ferry." };
const toConvert: Step = { ...convert, number: 2, status: "pending" };
const converted: Step = { ...toConvert, status: "done", called: '{"expression":"3.5 * 60"}', result: "210" };

export const PLANS: { request: string; goal: string; steps: Proposed[] }[] = [
  { request: "The bridge was built in 1951. How old is it?", goal: "The bridge's age", steps: [year, age] },
  { request: "What is the largest ocean?", goal: "The name of the largest ocean", steps: [] },
  { request: HALL, goal: "The number of free seats", steps: [seats] },
  {
    request: "How much heavier is my suitcase than my backpack?",
    goal: "The difference in weight",
    steps: [
      { step: "Find the suitcase's weight.", tool: "search_docs", input: { query: "suitcase" } },
      { step: "Find the backpack's weight.", tool: "search_docs", input: { query: "backpack" } },
      { step: "Subtract the backpack's weight from the suitcase's.", tool: "calculator", needs: [1, 2] },
    ],
  },
  { request: QUESTION, goal: GOAL, steps: [find, convert] },
];

type Call = { request: string; earlier: Step[]; steps: [Proposed]; thought: string; input: JsonObject; result: string };

export const CALLS: Call[] = [
  {
    request: QUESTION,
    earlier: [],
    steps: [{ ...find, input: {} }],
    thought: "I need the crossing time.",
    input: find.input,
    result: `${found.result}`,
  },
  {
    request: "Which year is it?",
    earlier: [],
    steps: [year],
    thought: "I need the date.",
    input: {},
    result: "Monday 2019-04-08",
  },
  {
    request: HALL,
    earlier: [],
    steps: [seats],
    thought: "The hall has 18 * 25 = 450 seats. Of these, 450 * 0.60 = 270 are taken. So the number free is 450 - 270.",
    input: { expression: "450 - 270" },
    result: "180",
  },
  {
    request: QUESTION,
    earlier: [found],
    steps: [convert],
    thought: "I found that it takes 3.5 hours. The formula is minutes = hours * 60.",
    input: { expression: "3.5 * 60" },
    result: "210",
  },
];

/** These name no tool, so every agent can be shown them. */
export const DECISIONS: (Proposal & { steps: Step[] })[] = [
  {
    steps: [notFound, toConvert],
    reason: "The last step failed, so I revise.",
    decision: "revise",
    plan: [
      { step: "Find the boat's timetable.", tool: NO_TOOL },
      { step: convert.step, tool: NO_TOOL, needs: [2] },
    ],
  },
  { steps: [found, toConvert], reason: "More steps are pending, so I continue.", decision: "continue" },
  { steps: [found, converted], reason: "No step is pending, so I finish.", decision: "finish" },
];

/** Without these, a small model copies the report out again in place of an answer. */
export const ANSWERS = [
  { steps: [notFound, toConvert], reply: "I could not find the ferry's crossing time." },
  { steps: [found, converted], reply: "The ferry takes 210 minutes." },
];
