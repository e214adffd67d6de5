/** Which mark is the decimal one. */
export type NumberStyle = "point" | "comma";
export type DateOrder = "day-first" | "month-first";

const codes = Intl.supportedValuesOf("currency").join("|");
const signs = "(?:US|HK|NT|[ACRS])?\\p{Sc}|USD|EUR|JPY|GBP|CHF";
/** Without a space, these would take product codes such as TOP10 for money. */
const spaced = `${codes}|kr\\.?|Fr\\.|Rs\\.?|zł|Kč`;
const measures = "[千万]?円|[%元個件人本台点枚冊]|k?g|[kcm]?m|pcs";
const unit = new RegExp(`^(-?)(?:(${signs}) ?|(${spaced}) )|(?: ?(${signs}|${measures})| (${spaced}))$`, "u");
const missing = /^(n\/?a|nan|null|none|[-–—―－]|#[A-Z/\d]+[!?]?)$/i;

/** The year before the first of each Japanese era, under its names. */
const eras: Record<string, number> = { M明治: 1867, T大正: 1911, S昭和: 1925, H平成: 1988, R令和: 2018 };
const eraYear = /^([MTSHR]|明治?|大正?|昭和?|平成?|令和?)\.? ?(\d{1,2}|元)(?=[-/.年])/i;

const numberPatterns = {
  point: /^[-+]?(\d+|[1-9]\d{0,2}([, ']\d{3})+|(?=\.\d))(\.\d*)?(e[-+]\d{1,2}|(?<=\.\d+)e\d{1,2})?$/i,
  comma: /^[-+]?(\d+|[1-9]\d{0,2}([. ']\d{3})+)(,\d+)?$/,
};

const months = "january february march april may june july august september october november december".split(" ");
const timeOfDay = /(?:[ T]+(\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))?(?: ?([ap])m)?(Z|[+-]\d\d:\d\d)?)?$/i;
const datePatterns = {
  yearFirst: /^(?<year>\d{4})[-/.年] ?(?<month>\d{1,2})[-/.月] ?(?<day>\d{1,2})日?$/,
  yearLast: /^(?<first>\d{1,2})([-/.])(?<second>\d{1,2})\2(?<year>\d{4}|\d\d)$/,
  dayThenName: /^(?<day>\d{1,2})[- ](?<name>[a-z]{3,9})\.?[- ](?<year>\d{4}|\d\d)$/i,
  nameThenDay: /^(?<name>[a-z]{3,9})\.? (?<day>\d{1,2}),? (?<year>\d{4})$/i,
};

/** A number as a spreadsheet may show it, as plain digits and the unit that stood beside them. */
export function parseNumber(text: string, style: NumberStyle): { digits: string; unit: string } | undefined {
  if (/^\d+$/.test(text)) return { digits: text, unit: "" };
  if (!/[\d０-９]/.test(text)) return undefined;
  const signed = narrow(text)
    .replace(/^[−–▲△]/, "-")
    .replace(/^\((.+)\)$|^(.+)-$/, "-$1$2");
  const [, , ...units] = unit.exec(signed) ?? [];
  const bare = signed.replace(unit, "$1");
  if (!numberPatterns[style].test(bare)) return undefined;
  const digits =
    style === "point" ? bare.replace(/[+, '](?<!e\+)/gi, "") : bare.replace(/[+. ']/g, "").replace(",", ".");
  return { digits, unit: units.find(Boolean) ?? "" };
}

export function isNumber(text = ""): boolean {
  return Boolean(parseNumber(text, "point") ?? parseNumber(text, "comma"));
}

/** A mark for no value, or a spreadsheet's error. */
export function isMissing(text: string): boolean {
  return missing.test(text);
}

export function isDateLike(text: string): boolean {
  return dateParts(text) !== undefined;
}

/** `YYYY-MM-DD`, with the time if there is one. Undefined for a day that does not exist or a two-digit year. */
export function isoDate(text: string, order: DateOrder): string | undefined {
  const { year, month, day, first, second, name } = dateParts(text) ?? {};
  const [dayByOrder, monthByOrder] = order === "day-first" ? [first, second] : [second, first];
  const monthByName = name && String(months.findIndex((full) => full.startsWith(name.toLowerCase())) + 1);
  const date = `${year}-${pad(month ?? monthByName ?? monthByOrder)}-${pad(day ?? dayByOrder)}`;
  if (!new Date(`${date}T00:00Z`).toJSON()?.startsWith(date)) return undefined;
  const [, hour, minute, seconds = "00", half, zone = ""] = timeOfDay.exec(narrow(text)) ?? [];
  if (!hour) return date;
  const hour24 = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : hour;
  return `${date} ${pad(String(hour24))}:${minute}:${seconds}${zone}`;
}

function dateParts(text: string): Record<string, string> | undefined {
  if (text.length < 6 || text.length > 50) return undefined;
  const date = narrow(text)
    .replace(/[㍻-㍾㋿]/, (era) => era.normalize("NFKC"))
    .replace(eraYear, westernYear)
    .replace(timeOfDay, "")
    .replace(/ ?\([月火水木金土日]\)$/, "");
  return Object.values(datePatterns)
    .find((pattern) => pattern.test(date))
    ?.exec(date)?.groups;
}

function westernYear(_: string, era: string, year: string): string {
  const [, before = 0] = Object.entries(eras).find(([names]) => names.includes(era.toUpperCase())) ?? [];
  return String(before + (Number(year) || 1));
}

function narrow(text: string): string {
  return text.replace(/[！-～￥\u00a0\u202f]/g, (wide) => wide.normalize("NFKC")).replaceAll("’", "'");
}

function pad(number = ""): string {
  return number.padStart(2, "0");
}
