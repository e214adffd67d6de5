import { type ActionTool, checkOptions, kangaeError, option } from "@kangae/core";
import { argumentsSchema } from "../shared/options.js";

export interface ClockOptions {
  /** An IANA name such as `Asia/Tokyo`, used when the model names none. Default: the system's. */
  timeZone?: string;
}

/** Node takes many abbreviations and picks a zone for each: BST is Dhaka. These are the ones with a single meaning. */
const PLAIN_ABBREVIATIONS = /^(?:UTC|UCT|GMT|JST|HST|CET|EET|MET|WET|PRC|ROC|ROK)$/i;
/** IANA names that a model seldom means: the first two have no summer time, and Etc/GMT+9 is behind UTC. */
const FIXED_OFFSET = /^(?:EST|MST|Etc\/GMT[+-]0?[1-9]\d?)$/i;

/** The `clock` tool: the current date, weekday and time. */
export function clock(options: ClockOptions = {}): ActionTool<{ time_zone?: string }> {
  checkOptions("clock", options, { timeZone: option.text });
  // A wrong zone in the options is the developer's mistake, so it fails here and not in front of the model.
  if (options.timeZone) formatterFor(options.timeZone);
  return {
    name: "clock",
    description: "Get the current date, weekday and time.",
    input: argumentsSchema(
      {},
      { time_zone: { type: "string", description: "Such as Asia/Tokyo. Omit for local time." } },
    ),
    effect: "read",
    timeoutMs: 10_000,
    execute: ({ time_zone = "" }: { time_zone?: string }): string => {
      const asked = time_zone.trim();
      if (FIXED_OFFSET.test(asked)) throw ambiguous(asked);
      return describeNow(formatterFor(/^(local)?$/i.test(asked) ? options.timeZone : asked));
    },
  };
}

function formatterFor(timeZone: string | undefined): Intl.DateTimeFormat {
  const isAbbreviation = timeZone !== undefined && /^[a-z]{2}t$/i.test(timeZone);
  if (isAbbreviation && !PLAIN_ABBREVIATIONS.test(timeZone) && !FIXED_OFFSET.test(timeZone)) throw ambiguous(timeZone);
  try {
    return new Intl.DateTimeFormat("en-US", {
      timeZone,
      weekday: "long",
      year: "numeric",
      month: "2-digit",
      day: "2-digit",
      hour: "2-digit",
      minute: "2-digit",
      second: "2-digit",
      hourCycle: "h23",
      timeZoneName: "longOffset",
    });
  } catch {
    throw kangaeError("unknown_time_zone", `Unknown time zone "${timeZone}". Use a name such as Asia/Tokyo or UTC.`);
  }
}

function ambiguous(timeZone: string): Error {
  return kangaeError(
    "unknown_time_zone",
    `The time zone "${timeZone}" is ambiguous: it is used for more than one offset. Name a city, as in Europe/London or America/New_York.`,
  );
}

function describeNow(formatter: Intl.DateTimeFormat): string {
  const parts = Object.fromEntries(formatter.formatToParts(new Date()).map(({ type, value }) => [type, value]));
  const { weekday, year, month, day, hour, minute, second, timeZoneName = "" } = parts;
  const offset = timeZoneName.replace("GMT", "") || "+00:00";
  const zone = formatter.resolvedOptions().timeZone;
  return `${weekday} ${year}-${month}-${day} ${hour}:${minute}:${second} (${zone}, ${offset})`;
}
