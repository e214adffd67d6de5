import { calculator } from "@kangae/tools/calculator";
import fc from "fast-check";
import { expect, test } from "vitest";
import { call } from "./support.js";

const calculate = (expression: string) => call(calculator(), { expression });

test.each([
  ["0.1 + 0.2", "0.3"],
  ["25 * 9/5 + 32", "77"],
  ["1 / 3", "0.333333333333333"],
  ["1 / 3 * 3", "1"],
  ["1 / 3 * 3 - 1", "0"],
  ["floor(1 / 3 * 3)", "1"],
  ["123456789012345678.91 + 0.01", "123456789012345678.92"],
  ["10^20 / 3", "33333333333333333333.3333"],
  ["2^100", "1267650600228229401496703205376"],
  ["(10^200 + 1) - 10^200", "1"],
  ["2^900 mod 7", "1"],
  ["-2^2", "-4"],
  ["2 ** 3 ** 2", "512"],
  ["2^-2", "0.25"],
  ["10 - 4 - 3", "3"],
  ["-0", "0"],
  ["1.5e3", "1500"],
  ["（２５×９÷５）＋３２＝", "77"],
  ["１，２００．５　−　０．５", "1200"],
  ["3 x 4", "12"],
  ["5² + 2⁻¹", "25.5"],
  ["2(3 + 4)", "14"],
  ["$1,234,567.50 * 2", "2469135"],
  ["1億2千万円 / 3万", "4000"],
  ["1万2千500", "12500"],
  ["max(100,200,300)", "300"],
  ["max(1,000, 900)", "1000"],
  ["mean(85,90,110)", "95"],
  ["round(1,234.567, 2)", "1234.57"],
  ["mod(17,100)", "17"],
  ["max($1,$2)", "2"],
  ["max($5,$200)", "200"],
  ["2^10 % pow(2,3)", "0"],
  ["5 % sqrt(9)", "2"],
  ["7 % √16", "3"],
  ["10% - 3", "-2.9"],
  ["0x10", "16"],
  ["0xFF + 0b11 + 0o10", "266"],
  ["0x20000000000001", "9007199254740993"],
  ["10x10 + 1.0x10", "110"],
  ["¥500 + 300円", "800"],
  ["sqrt(1,000,000)", "1000"],
  ["15% of 200", "30"],
  ["80 * 15%", "12"],
  ["200 + 10%", "220"],
  ["200 - 10% * 50", "195"],
  ["10% + 5%", "0.15"],
  ["100 * (1 - 20%)", "80"],
  ["17 % 5", "2"],
  ["-1 mod 7", "6"],
  ["round(2.675, 2)", "2.68"],
  ["round(1250, -2)", "1300"],
  ["Math.sqrt(2)^2", "2"],
  ["√16 + 5!", "124"],
  ["27^(1/3)", "3"],
  ["log(1000) + ln(e) + log(8, 2) + log2(4)", "9"],
  ["exp(1)", "2.71828182845905"],
  ["sin(pi) + cos(90°)", "0"],
  ["sin(30 deg) + cos(0)", "1.5"],
  ["4 * atan(1) - π", "0"],
  ["atan(-1e200)", "-1.5707963267949"],
  ["mean(1, 2, 6)", "3"],
])("%s is %s", async (expression, result) => {
  expect(await calculate(expression)).toBe(result);
});

test.each([
  ["", "incomplete"],
  ["2 +", "incomplete"],
  ["(2 + 3", '")" is missing'],
  ["2 3", 'Unexpected "3"'],
  ["1,5 + 1", "decimal point"],
  ["sum(1,000,2,000)", "without thousands separators"],
  ["$5 + €5", "$ and € is ambiguous"],
  ["100円50", 'Unexpected "50"'],
  ["max(1,200)", '"1,200" is ambiguous'],
  ["max(1,200, 900)", '"1,200" is ambiguous'],
  ["sum(100,200, 300)", '"100,200" is ambiguous'],
  ["10 % -3", "before a sign is ambiguous"],
  ["15% 200", "between two values is ambiguous"],
  ["6/2(1+2)", "6/2(3) is ambiguous"],
  ["Math.log(10)", "Write ln(x)"],
  ["2025-03-10 - 2025-03-01", "date is ambiguous"],
  ["1½", 'Cannot read "½"'],
  ["2 * x + 15 = 115", "Equations cannot be solved"],
  ["25℃ * 2", "no units"],
  ["price * 2", 'Unknown word "price"'],
  ["constructor(1)", "Unknown function"],
  ["sqrt(1, 2)", "takes 1 argument"],
  ["1 / 0", "Division by zero"],
  ["tan(pi / 2)", "Division by zero"],
  ["sqrt(-1)", "not a real number"],
  ["9^9^9", "more than 300 digits"],
  ["1e999999999", "more than 300 digits"],
  ["1.0000001^1e200", "exponent can be at most"],
  ["1000000!", "from 0 to 166"],
  ["sin(1e200)", "angle can be at most"],
  [`${"(".repeat(2000)}1`, "at most 1000 characters"],
  [Array(60).fill("ln(7)").join("+"), "in parts"],
])("explains what is wrong with %.30s", async (expression, message) => {
  await expect(calculate(expression)).rejects.toMatchObject({
    code: "invalid_expression",
    message: expect.stringContaining(message),
  });
});

test("agrees with integer arithmetic", async () => {
  const big = fc.bigInt({ min: -(10n ** 60n), max: 10n ** 60n });
  const property = fc.asyncProperty(big, big, big, async (a, b, c) => {
    expect(await calculate(`${a.toLocaleString("en-US")} - ${b} * ${c}`)).toBe(String(a - b * c));
  });
  await fc.assert(property, { seed: 1 });
});

test("any mix of tokens gives a number or one of its own errors", async () => {
  const token = fc.constantFrom(..."0 7 .5 1e9 1e-9 + - * / ^ % ! ( ) , √ 万 pi exp( ln( asin( tan( round(".split(" "));
  const property = fc.asyncProperty(fc.array(token, { maxLength: 7 }), async (tokens) => {
    expect(await calculate(tokens.join(" ")).catch((error) => error.code)).toMatch(/^-?\d|^invalid_expression$/);
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});
