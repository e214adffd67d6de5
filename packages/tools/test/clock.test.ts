import { clock } from "@kangae/tools/clock";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { call } from "./support.js";

beforeEach(() => vi.useFakeTimers({ now: new Date("2025-06-30T15:04:05Z") }));
afterEach(() => vi.useRealTimers());

test.each([{}, { time_zone: "" }, { time_zone: "Local" }])("uses the configured zone for %j", async (input) => {
  expect(await call(clock({ timeZone: "Asia/Tokyo" }), input)).toBe("Tuesday 2025-07-01 00:04:05 (Asia/Tokyo, +09:00)");
});

test("uses the zone that the model names, with its summer time", async () => {
  expect(await call(clock(), { time_zone: "America/New_York" })).toBe(
    "Monday 2025-06-30 11:04:05 (America/New_York, -04:00)",
  );
  expect(await call(clock(), { time_zone: "UTC" })).toBe("Monday 2025-06-30 15:04:05 (UTC, +00:00)");
});

test("shows a valid name when the zone is unknown", async () => {
  await expect(call(clock(), { time_zone: "Osaka" })).rejects.toThrow(/"Osaka".*Asia\/Tokyo/);
  expect(() => clock({ timeZone: "Osaka" })).toThrow("Unknown time zone");
});

test.each(["BST", "AST", "ist", "CST", "EST", "Etc/GMT+9"])("refuses to guess what %s means", async (time_zone) => {
  await expect(call(clock(), { time_zone })).rejects.toThrow(`"${time_zone}" is ambiguous`);
});

test("takes an abbreviation with one meaning, and a fixed offset from the developer", async () => {
  expect(await call(clock(), { time_zone: "JST" })).toContain("00:04:05 (Asia/Tokyo, +09:00)");
  expect(await call(clock({ timeZone: "Etc/GMT-9" }), {})).toContain("+09:00");
  expect(() => clock({ timeZone: "BST" })).toThrow("ambiguous");
});
