export { answerNumber } from "./answer-number.js";
export { extractAnswer, splitAnswer } from "./marked.js";
export { numbersIn, type WrittenNumber } from "./numbers.js";
export { plainText } from "./plain.js";
