import { format, isDateFormat, isValidFormat } from "numfmt";

export const daysFrom1900To1904 = 1462;

/** Turns a cell's number into text. */
export type Display = (value: number) => string;

/** The formats that a file names only by number, where they change a value's meaning. 27 to 58 are East Asian. */
export function builtInFormat(id: number): string | undefined {
  const within = (first: number, last: number): boolean => id >= first && id <= last;
  if (within(9, 10)) return "0%";
  if (id === 2) return "0.00";
  if (id === 46) return "[h]:mm:ss";
  if (within(18, 21) || within(32, 33) || within(45, 47)) return "h:mm";
  return within(14, 22) || within(27, 36) || within(50, 58) ? "yyyy-mm-dd" : undefined;
}

/** Dates come out as ISO dates and numbers unrounded, whatever the sheet shows. Units and padded codes stay. */
export function numberDisplay(pattern: string | undefined, from1904: boolean): Display {
  if (!pattern || /^(general|@)$/i.test(pattern)) return plain;
  const symbols = symbolsOf(pattern);
  if (symbols.includes("%")) return (value: number): string => `${plain(value * 100)}%`;
  if (symbols.includes("[")) return (value: number): string => format("[h]:mm:ss", value);
  // A shift that ends at 25:00 does not end in 1900.
  if (/^h+:mm(:ss)?(;@)?$/i.test(symbols))
    return (value: number): string => (value >= 1 && value < 61 ? format("[h]:mm:ss", value) : date(value, from1904));
  // The library does not know the codes of Japanese eras and weekdays.
  if (isDateFormat(pattern) || /[ymdg]|aaa/i.test(symbols)) return (value: number): string => date(value, from1904);
  if (!isValidFormat(pattern)) return plain;
  // Such a format turns codes into words, as "yes";;"no" does.
  if (/^[;\P{ASCII}]*$/u.test(symbols) && !/general/i.test(pattern.replace(/;general$/i, "")))
    return (value: number): string =>
      format(pattern, value)
        .replace(/^[-+#\d.E]+$/, "")
        .trim() || plain(value);
  if (/^0[0-]+$/.test(symbols))
    return (value: number): string => (Number.isInteger(value) ? format(pattern, value) : plain(value));
  // Trailing zeros tell version 1.10 from 1.1.
  const decimals = /^0\.(0+)$/.exec(pattern)?.[1]?.length;
  if (decimals)
    return (value: number): string =>
      Number(value.toFixed(decimals)) === value ? value.toFixed(decimals) : plain(value);
  const [, before = "", after = ""] = /^(\D*)1(?:\.0*)?(\D*)$/.exec(format(pattern, 1)) ?? [];
  const [prefix, suffix] = [before.trim().replace(/[A-Z]$/, "$& "), after.trimEnd()];
  return (value: number): string => `${value < 0 ? "-" : ""}${prefix}${plain(Math.abs(value))}${suffix}`;
}

/** How the sheet itself shows numbers, if their format scales them or shows nothing. */
export function disguise(pattern = ""): Display | undefined {
  const scales = /[0#?],+(?![0#?,])/.test(symbolsOf(pattern)) || /[0#](?:"\."|[\\!]\.)[0#]/.test(pattern);
  if (!scales && !/^;+$/.test(pattern)) return undefined;
  // Japanese Excel escapes with ! where others use a backslash.
  return (value: number): string => format(pattern.replace("!.", "\\."), value, { throws: false });
}

/** A format without its literal text, colours and conditions. */
function symbolsOf(pattern: string): string {
  return pattern.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general/gi, "");
}

/** Excel keeps 15 digits, and any more are binary noise. */
function plain(value: number): string {
  return String(Number.isSafeInteger(value) ? value : Number(value.toPrecision(15)));
}

function date(value: number, from1904: boolean): string {
  if (value >= 0 && value < 1) return format("hh:mm:ss", value);
  const days = from1904 ? value + daysFrom1900To1904 : value;
  return format(Number.isInteger(days) ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss", days);
}
