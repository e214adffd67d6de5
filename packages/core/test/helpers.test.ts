import { isModelFault, kangaeError } from "@kangae/core";
import { clip, clipMiddle } from "@kangae/core/helpers";
import { isLoopback } from "@kangae/core/provider";
import { expect, it } from "vitest";

it("counts the ellipsis towards a clip's length, but not a mark of the caller's", () => {
  expect([clip("abcdef", 6), clip("abcdef", 5), clip("abcdef", 5, " [cut]")]).toEqual([
    "abcdef",
    "abcd…",
    "abcde [cut]",
  ]);
  expect([clipMiddle("abcdef", 6), clipMiddle("abcdef", 4), clipMiddle("abcdef", 4, " … ")]).toEqual([
    "abcdef",
    "a…f",
    "ab … ef",
  ]);
});

it.each([1, 2, 3, 4, 5, 6, 7])("splits no character when it clips to %i", (length) => {
  for (const clipped of [clip("😀😀😀😀", length), clipMiddle("😀😀😀😀", length)]) {
    expect(clipped).toMatch(/^😀*…😀*$/u);
    expect(clipped.length).toBeLessThanOrEqual(length);
  }
});

it("tells a model's fault from an outage or a bug", () => {
  const faults = [kangaeError("model_refused", ""), { code: "invalid_output" }, { code: "context_overflow" }];
  const others = [kangaeError("rate_limited", ""), new TypeError("x"), "model_refused", null, undefined];
  expect([...faults, ...others].filter(isModelFault)).toEqual(faults);
});

it("takes no name that only starts like loopback for it", () => {
  const hosts = ["localhost", "127.0.0.2", "[::1]", "localhost.example.com", "127.example.com"];
  expect(hosts.filter(isLoopback)).toEqual(hosts.slice(0, 3));
});
