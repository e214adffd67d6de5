import { decodeText, encodeText, type TextFormat } from "@kangae/formats";
import fc from "fast-check";
import { expect, test } from "vitest";

const hex = (digits: string) => Buffer.from(digits.replaceAll(" ", ""), "hex");

test.each([
  ["e69db1e4baac", "東京", "utf-8", false],
  ["efbbbf 41", "A", "utf-8", true],
  ["fffe 7167ac4e", "東京", "utf-16le", true],
  ["feff 67714eac", "東京", "utf-16be", true],
  ["6900 6400 2c00 7167ac4e 0a00", "id,東京\n", "utf-16le", false],
  ["0069 0064 002c 67714eac 000a", "id,東京\n", "utf-16be", false],
  ["938c8b9e 8740 955c 0d0a", "東京①表\r\n", "shift_jis", false],
  ["8af7 82c6 8af7", "机と机", "shift_jis", false],
  ["c5ecb5fe a4ce", "東京の", "euc-jp", false],
  ["4974 92 73 20 a3 35", "It’s £5", "windows-1252", false],
  ["4d fc 6c6c6572", "Müller", "windows-1252", false],
  ["61 e7e3 6f", "ação", "windows-1252", false],
  ["", "", "utf-8", false],
])("decodes %s as %j and encodes it back", (bytes, text, encoding, bom) => {
  const decoded = decodeText(hex(bytes));
  expect(decoded).toMatchObject({ text, encoding, bom });
  expect(Buffer.from(encodeText(text, decoded))).toEqual(hex(bytes));
});

test.each(["shift_jis", "euc-jp"])("reads short files in %s", (encoding) => {
  for (const text of ["売上", "品名,価格\r\n机,9800\r\n", "id,name\n1,山田\n", "明日の会議は10時からです。"]) {
    expect(decodeText(encodeText(text, { encoding, bom: false }))).toMatchObject({ text, encoding });
  }
});

test.each([
  [
    "shift_jis",
    ["円", "100円", "2024年", "男", "①", "〇", "A型", "渡邊", "ﾀﾅｶ", "ｽｽﾞｷ", "ﾀﾅｶ ﾀﾛｳ\nｶ)ｱｵﾊﾞｼﾖｳﾃﾝ\n".repeat(50)],
  ],
  ["windows-1252", ["It’s", "the 1990’s", "a–b", "•item", "l’étude", "Škoda", "25°C"]],
])("a word in %s is read, alone or in a table", (encoding, words) => {
  for (const text of words.flatMap((word) => [word, `id,name\r\n1,${word}\r\n`])) {
    expect(decodeText(encodeText(text, { encoding, bom: false })).text).toBe(text);
  }
});

test("reads a long export whose first Japanese comes late", () => {
  const text = `${"1,lamp,200\n".repeat(50_000)}2,電気スタンド,300\n`;
  expect(decodeText(encodeText(text, { encoding: "shift_jis", bom: false })).encoding).toBe("shift_jis");
});

test.each([
  ["gbk", "姓名,城市\n张三,北京市\n"],
  ["windows-1250", "Łódź, Kraków, żółć"],
  ["shift_jis", "ｶﾅ"],
  ["euc-jp", "赤"],
])("text in %s that is misjudged comes with a doubt", (encoding, text) => {
  const decoded = decodeText(encodeText(text, { encoding, bom: false }));
  expect(decoded.text === text || decoded.doubt?.includes("guessed")).toBe(true);
});

test.each([
  ["UTF-8 that was cut inside a character", "e69db1e4baac 0a e69d"],
  ["UTF-8 with one Latin-1 line", "636166c3a9 0a 636166e9"],
])("refuses %s and names the line", (_, bytes) => {
  expect(() => decodeText(hex(bytes))).toThrow("Line 2 is damaged or in an unknown encoding");
});

test.each([
  ["a picture", "89504e470d0a1a0a 0000000d 49484452"],
  ["ISO-2022-JP", "0a 1b2442 456c357e 1b2842"],
  ["UTF-32", "fffe0000 41000000"],
  ["UTF-16 cut in half a character", "fffe 4100 42"],
])("refuses %s as not text", (_, bytes) => {
  expect(() => decodeText(hex(bytes))).toThrow(expect.objectContaining({ code: "not_text" }));
});

test("reads text that an export padded with a zero byte", () => {
  const text = "id,name,city\n1,Ann\0,Kobe\n2,Bo,Nara\n";
  expect(decodeText(Buffer.from(text)).text).toBe(text);
});

test("names a character that the encoding lacks", () => {
  expect(() => encodeText("寿司🍣", { encoding: "shift_jis", bom: false })).toThrow(
    '"🍣" cannot be written in shift_jis',
  );
});

test("Unicode text comes back as it was written", () => {
  const encoding = fc.constantFrom<TextFormat["encoding"]>("utf-8", "utf-16le", "utf-16be");
  const property = fc.property(fc.string({ unit: "grapheme" }), encoding, (text, encoding) => {
    expect(decodeText(encodeText(text, { encoding, bom: true }))).toEqual({ text, encoding, bom: true });
  });
  fc.assert(property, { seed: 1 });
});

test("uses a declared charset only for bytes that are not Unicode", () => {
  expect(decodeText(hex("cff0e8e2e5f2"), "Windows-1251").text).toBe("Привет");
  expect(decodeText(hex("80 35"), "ISO-8859-1").text).toBe("€5");
  expect(decodeText(Buffer.from("東京"), "Shift_JIS").text).toBe("東京");
});
