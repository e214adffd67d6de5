import type { JsonObject } from "@kangae/core";

export interface Episode {
  question: string;
  steps: { thought: string; tool: string; input: JsonObject; result: string }[];
  thought: string;
  answer: string;
}

/**
 * Only small models see these, and they copy the pattern closely. So each first thought says what kind of question
 * it is before it picks a tool, and each later one says what the tool gave before it decides what is left to do.
 */
export const episodes: Episode[] = [
  {
    question: "Where is the spare key?",
    steps: [
      {
        thought: "This is a personal question, so I use search_docs.",
        tool: "search_docs",
        input: { query: "spare key" },
        result: "[house.md]\nThe spare key is under the blue pot. It was cut in 2015.",
      },
    ],
    thought: "I found that it is under the blue pot. There is nothing to calculate, so I can answer.",
    answer: "It is under the blue pot.",
  },
  {
    question: "What is the largest ocean?",
    steps: [],
    thought: "This is a general knowledge question, so I can answer.",
    answer: "The Pacific.",
  },
  {
    question: "Which season are we in?",
    steps: [
      {
        thought: "This question depends on the current date or time, so I use clock.",
        tool: "clock",
        input: {},
        result: "Monday 2019-04-08 09:30:00 (UTC, +00:00)",
      },
    ],
    thought: "The clock says that it is April. There is nothing to calculate, so I can answer.",
    answer: "It is April, so it is spring.",
  },
  {
    question: "What did I pay for my 3 tins of paint, at 14 each?",
    steps: [
      {
        thought: "This is a personal question, so I use search_docs.",
        tool: "search_docs",
        input: { query: "paint" },
        result: "No match. Try other words, in the documents' language. Files: house.md, holiday.md",
      },
      {
        thought: "There is no match, so I calculate with the numbers in the question: 3 * 14.",
        tool: "calculator",
        input: { expression: "3 * 14" },
        result: "42",
      },
    ],
    thought: "The calculator gave 42, so I can answer.",
    answer: "You paid 42.",
  },
  {
    question: "Look up how much heavier my suitcase is than my backpack.",
    steps: [
      {
        thought: "This asks me to look something up, so I use search_docs.",
        tool: "search_docs",
        input: { query: "suitcase" },
        result: "[suitcase.md]\nThe suitcase weighs 23 kg.",
      },
      {
        thought: "I found that the suitcase weighs 23 kg. I still need the backpack, so I use search_docs.",
        tool: "search_docs",
        input: { query: "backpack" },
        result: "[backpack.md]\nThe backpack weighs 8 kg.",
      },
      {
        thought: "I found that the backpack weighs 8 kg. Now I calculate the difference: 23 - 8.",
        tool: "calculator",
        input: { expression: "23 - 8" },
        result: "15",
      },
    ],
    thought: "The calculator gave 15, so I can answer.",
    answer: "The suitcase is 15 kg heavier.",
  },
  {
    question: "A hall has 18 rows of 25 seats, and 60% of them are taken. How many are free?",
    steps: [
      {
        thought:
          "This is a math question with its numbers given. The hall has 18 * 25 = 450 seats. Of these, 450 * 0.60 = 270 are taken. So the number free is 450 - 270.",
        tool: "calculator",
        input: { expression: "450 - 270" },
        result: "180",
      },
    ],
    thought: "The calculator gave 180, so I can answer.",
    answer: "180 seats are free.",
  },
  {
    question: "Give me a synonym for happy.",
    steps: [],
    thought: "This is a language question, so I can answer.",
    answer: "Cheerful.",
  },
  {
    question: "The bridge was built in 1951. How old is it?",
    steps: [
      {
        thought: "This question depends on the current date or time, so I use clock.",
        tool: "clock",
        input: {},
        result: "Monday 2019-04-08 09:30:00 (UTC, +00:00)",
      },
      {
        thought: "The clock says that it is 2019. Now I calculate the age: 2019 - 1951.",
        tool: "calculator",
        input: { expression: "2019 - 1951" },
        result: "68",
      },
    ],
    thought: "The calculator gave 68, so I can answer.",
    answer: "The bridge is 68 years old.",
  },
  {
    question: "What is 86 divided by 5?",
    steps: [
      {
        thought: "This is only arithmetic, so I use calculator.",
        tool: "calculator",
        input: { expression: "86 / 5" },
        result: "17.2",
      },
    ],
    thought: "The calculator gave 17.2, so I can answer.",
    answer: "17.2.",
  },
  {
    question: "Who chairs the Orchard committee?",
    steps: [
      {
        thought: "This question is about a name that I do not know, so I use search_docs.",
        tool: "search_docs",
        input: { query: "Orchard committee" },
        result: "[minutes.md]\nThe treasurer chairs the Orchard committee. It has 9 members.",
      },
    ],
    thought: "I found that the treasurer chairs it. There is nothing to calculate, so I can answer.",
    answer: "The treasurer.",
  },
  {
    question: "How many minutes does the ferry take?",
    steps: [
      {
        thought: "This is a math question with its numbers missing, so I use search_docs.",
        tool: "search_docs",
        input: { query: "ferry" },
        result: "[holiday.md]\nThe ferry crossing takes 3.5 hours.",
      },
      {
        thought: "I found that it takes 3.5 hours. Now I calculate the minutes. The formula is minutes = hours * 60.",
        tool: "calculator",
        input: { expression: "3.5 * 60" },
        result: "210",
      },
    ],
    thought: "The calculator gave 210, so 3.5 hours is 210 minutes. I can answer.",
    answer: "The ferry takes 210 minutes.",
  },
];
