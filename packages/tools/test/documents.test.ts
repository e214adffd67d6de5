import { readDocument } from "@kangae/tools/documents";
import { describe, expect, test } from "vitest";
import { pdf, readFixture, wordDocument } from "./office-support.js";

describe("Word", () => {
  const read = async (body: string, parts = {}) => (await readDocument(wordDocument(body, parts), "a.docx")).text;
  const run = (text: string, properties = "") => `<r><rPr>${properties}</rPr><t>${text}</t></r>`;
  const item = (list: number, level: number) =>
    `<p><pPr><numPr><ilvl val="${level}"/><numId val="${list}"/></numPr></pPr>${run("x")}</p>`;
  const level = (index: number, format: string, text: string, more = "") =>
    `<lvl ilvl="${index}"><start val="1"/><numFmt val="${format}"/><lvlText val="${text}"/>${more}</lvl>`;
  const numbering = (...levels: string[]) => `<abstractNum abstractNumId="0">${levels.join("")}</abstractNum>
    <num numId="1"><abstractNumId val="0"/></num>
    <num numId="2"><abstractNumId val="0"/><lvlOverride ilvl="0"><startOverride val="20"/></lvlOverride></num>`;

  test("a document that LibreOffice saved reads as a person sees it", async () => {
    const { text, notes } = await readFixture("libreoffice/rules.docx");
    expect(text.split("\n")).toEqual(
      expect.arrayContaining([
        "第1条 会議室は予約して使う。",
        "第2条 料金は~~500~~800円とする。 [comment: 来期に見直す]",
        "① 延長は30分ごととする。",
        "誤差は10^-6以下。",
        "同意する ☑",
        "| 部屋 | 料金 午前 | 料金 午後 |",
        "| 大会議室 |  | 1200 |",
      ]),
    );
    expect(text.match(/\[text box: 飲食は禁止\]/g)).toHaveLength(1);
    expect(notes).toEqual(["Not read: 1 picture.", "Not read: its hidden text."]);
  });

  test.each([
    ["fraction.docx", "The dose is 1/2 tablet."],
    ["struck.docx", "The fee is ~~500~~800 yen."],
  ])("%s reads as %s", async (name, text) => {
    expect((await readFixture(name)).text).toBe(text);
  });

  test.each([
    [
      `10${"</t></r>"}${run("-", '<vertAlign val="superscript"/>')}${run("6", '<vertAlign val="superscript"/>')}<r><t>`,
      "10^-6",
    ],
    [`</t></r><oMath>${run("2")}<f><num>${run("a+1")}</num><den>${run("2")}</den></f></oMath><r><t>`, "2 (a+1)/2"],
    [
      `</t></r><oMath><rad><deg/><e><sSup><e>${run("x")}</e><sup>${run("2")}</sup></sSup></e></rad></oMath><r><t>`,
      "√(x^2)",
    ],
    [`</t><ruby><rt>${run("かん")}</rt><rubyBase>${run("漢")}</rubyBase></ruby><t>字`, "漢字"],
    ['5</t><sym font="Symbol" char="F06D"/><t>m', "5μm"],
    [
      '</t><fldChar><ffData><ddList><result val="1"/><listEntry val="a"/><listEntry val="b"/></ddList></ffData></fldChar><t>',
      "b",
    ],
  ])("reads %s as %s", async (inner, text) => {
    expect(await read(`<p><r><t>${inner}</t></r></p>`)).toBe(text);
  });

  test("a style that strikes out is followed through the styles that it is based on", async () => {
    const styles = '<style styleId="a"><rPr><strike/></rPr></style><style styleId="b"><basedOn val="a"/></style>';
    const body = `<p><pPr><pStyle val="b"/></pPr>${run("old")}${run("new", '<strike val="0"/>')}</p>`;
    expect(await read(body, { styles })).toBe("~~old~~new");
  });

  test("lists count by level, restart, and give a deleted paragraph no number", async () => {
    const deleted = item(1, 0).replace("</pPr>", "<rPr><del/></rPr></pPr><del>").replace("</p>", "</del></p>");
    const body = [item(1, 0), item(1, 1), item(1, 1), deleted, item(1, 0), item(1, 1), item(2, 0), item(2, 0)].join("");
    const levels = [level(0, "japaneseCounting", "第%1章"), level(1, "aiueoFullWidth", "(%2)")];
    expect((await read(body, { numbering: numbering(...levels) })).replaceAll(" x", "").split("\n")).toEqual(
      "第一章 (ア) (イ) 第二章 (ア) 第二十章 第二十一章".split(" "),
    );
  });

  test("articles run on through the chapters when the list says so", async () => {
    const levels = [level(0, "upperRoman", "%1."), level(1, "decimalFullWidth", "第%2条", '<lvlRestart val="0"/>')];
    const body = [item(1, 0), item(1, 1), item(1, 0), item(1, 1)].join("");
    expect(await read(body, { numbering: numbering(...levels) })).toBe("I. x\n第１条 x\nII. x\n第２条 x");
  });

  test("a footnote is tied to its place", async () => {
    const footnotes = `<footnote id="2"><p>${run("Before tax.")}</p></footnote>`;
    expect(await read(`<p>${run("800")}<r><footnoteReference id="2"/></r></p>`, { footnotes })).toBe(
      "800[^2]\n[^2]: Before tax.",
    );
  });
});

describe("PDF", () => {
  const at = (x: number, y: number, text: string) => `BT /F 10 Tf ${x} ${y} Td (${text}) Tj ET\n`;
  const read = (content: string, annotations = "") => readDocument(pdf(content, annotations), "a.pdf");

  test("a form's value stands beside its label", async () => {
    expect((await readFixture("form.pdf")).text).toBe("## page 1\nRoom booked: Cedar Hall");
  });

  test("LibreOffice's export keeps struck text, powers and columns, and a page with no text is named", async () => {
    const { text, notes } = await readFixture("libreoffice/rules.pdf");
    expect(text).toMatch(/~~500~~800.*10\^-6.*\n大会議室 \| 800 \| 900\n\| \| 1200\n/s);
    expect(notes).toEqual([
      "Not read: page 2, with no text. A scan needs OCR.",
      expect.stringContaining("Table rows on page 1 differ in length"),
    ]);
  });

  test("a cell that was drawn last goes back to its row", async () => {
    expect((await readFixture("libreoffice/orders.pdf")).text).toContain("\n関西 | 00045 | ~~本棚~~棚\n");
  });

  test("columns of prose stay apart, and neither an underline nor a grid line strikes out", async () => {
    const lines = "20 198 m 45 198 l S 0 183 m 300 183 l S";
    const { text } = await read(
      at(20, 200, "one") + at(20, 180, "two") + at(160, 200, "three") + at(160, 180, "four") + lines,
    );
    expect(text).toBe("## page 1\none\ntwo\nthree\nfour");
  });

  test("a reviewer's strike and comment, and a ticked box, are read", async () => {
    const annotations = `<</Subtype/StrikeOut/Rect[20 198 37 208]/QuadPoints[20 208 37 208 20 198 37 198]/Contents(Too low)>>
      <</Subtype/Widget/FT/Btn/T(a)/V/Yes/AS/Yes/AP<</N<</Yes 4 0 R>>>>/Rect[8 178 18 188]>>`;
    expect((await read(at(20, 200, "500800") + at(20, 180, "Agreed"), annotations)).text).toBe(
      "## page 1\n~~500~~800\n☑ Agreed\n[comment: Too low]",
    );
  });

  test("a scan is named even when its page has a number stamped on it", async () => {
    expect((await read(`q 280 0 0 280 10 10 cm /Picture Do Q ${at(20, 5, "7")}`)).notes).toEqual([
      "Not read: the pictures on page 1, and any text in them.",
    ]);
  });
});

test("PowerPoint gives each slide's text, tables and notes, and names the rest", async () => {
  const { text, parts, notes } = await readFixture("libreoffice/plan.pptx");
  expect(text).toContain("## slide 1\n移行計画\n切替は~~4月~~6月\n[speaker's notes: 予備日は7月]\n## slide 3");
  expect(text).toContain("| 開発 | 変換 |\n| 開発 | 検証 |");
  expect(parts.map(({ name }) => name)).toEqual(["slide 1", "slide 3"]);
  expect(notes).toEqual(["Not read: the hidden slides 2.", "Not read: 1 picture on slide 3."]);
});

test("a web page keeps struck text, and values under their headings", async () => {
  const page = "<p><s>500</s>800<p hidden>x<table><tr><th>area<th>n<tr><td rowspan=2>East<td>1<tr><td>2</table>";
  expect((await readDocument(Buffer.from(page), "a.html")).text).toBe(
    "~~500~~800\n\n| area | n |\n|---|---|\n| East | 1 |\n| East | 2 |",
  );
});

test("Markdown comes back as it is written, with its headings as parts", async () => {
  const text = "# One\n\n| a  | b |\n|--|--|\n| 1  | 2 |\n## Two\nend";
  expect(await readDocument(Buffer.from(text), "a.md")).toEqual({
    text,
    parts: [
      { name: "One", first: 1, last: 5 },
      { name: "Two", first: 6, last: 7 },
    ],
    notes: [],
  });
});

test("a weak guess at the encoding is named", async () => {
  expect((await readDocument(Buffer.from("20\xb0C", "latin1"), "a.txt")).notes).toEqual([
    expect.stringContaining("guessed"),
  ]);
});

test("a slide shows its master's text, and its arrows are named", async () => {
  expect(await readFixture("master.pptx")).toMatchObject({
    text: "## slide 1\n遷移\n[slide master: 社外秘]",
    notes: ["Not read: 1 connecting line on slide 1."],
  });
});

test("coloured text and shaded rows in Word are named, but not a shaded header", async () => {
  const row = (text: string, fill: string) =>
    `<tr><tc><tcPr><shd fill="${fill}"/></tcPr><p><r><t>${text}</t></r></p></tc></tr>`;
  const body = `<p><r><t>Up to </t></r><r><rPr><color val="FF0000"/></rPr><t>80</t></r></p>
    <tbl>${row("Name", "DDEEFF")}${row("Code", "auto")}${row("Old code", "A6A6A6")}</tbl>`;
  expect((await readDocument(wordDocument(body), "a.docx")).notes).toEqual([
    'Not marked: the colour of "80", "Old code".',
  ]);
});

test("a PDF page of turned text says that it has no marks", async () => {
  const { notes } = await readDocument(pdf("BT /F 12 Tf 0 1 -1 0 100 100 Tm (Sideways) Tj ET"), "a.pdf");
  expect(notes).toEqual([expect.stringContaining("page 1, whose text is vertical or turned")]);
});
