import { chmodSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createAgent, type Strategy } from "@kangae/core";
import { encodeText } from "@kangae/formats";
import { scriptedModel } from "@kangae/testing";
import { files } from "@kangae/tools/files";
import { describe, expect, test } from "vitest";
import { call, folderWith, named } from "./support.js";

function setUp(contents: Parameters<typeof folderWith>[0] = {}, options = {}) {
  const root = folderWith(contents);
  const tools = files({ root, ...options });
  const use = (name: string, input: object = {}, signal?: AbortSignal) => call(named(tools, name), input, signal);
  return { root, tools, use, bytes: (path: string) => readFileSync(join(root, path)) };
}

test("only writing needs approval, and readOnly leaves it out", () => {
  const guarded = setUp().tools.filter((tool) => tool.needsApproval);
  expect(guarded).toMatchObject([
    { name: "write_file", effect: "idempotent" },
    { name: "edit_file", effect: "write" },
    { name: "fill_cells", effect: "write" },
  ]);
  expect(setUp({}, { readOnly: true }).tools).toMatchObject(Array(4).fill({ effect: "read" }));
});

test("a retry that writes A after A and B leaves A", async () => {
  const { tools, bytes } = setUp();
  const writing = (...contents: string[]): Strategy => ({
    name: "writing",
    async run(run) {
      for (const content of contents) await run.callTool({ name: "write_file", input: { path: "a.txt", content } });
      return { answer: "Done." };
    },
  });
  const strategy: Strategy = {
    name: "retrying",
    async run(run, input) {
      await run.child(writing("A", "B"), input);
      return run.child(writing("A"), input, { reuseWrites: run.writes() });
    },
  };
  const agent = createAgent({ model: scriptedModel([]), strategy, tools });
  let result = await agent.run("Write.");
  while (result.questions[0]) result = await agent.resume(result.runId, { [result.questions[0].id]: true });
  expect([result.status, String(bytes("a.txt"))]).toEqual(["completed", "A"]);
});

describe("reading", () => {
  test("gives a whole file plainly, and a range with where it stands", async () => {
    const { use } = setUp({ "a.txt": "one\r\ntwo\r\nthree\r\n", "empty.txt": "" });
    expect(await use("read_file", { path: "a.txt" })).toBe("one\ntwo\nthree");
    expect(await use("read_file", { path: "a.txt", start_line: 2, end_line: 2 })).toBe(
      "two\n(Lines 2-2 of 3. For more, use start_line 3.)",
    );
    expect(await use("read_file", { path: "empty.txt" })).toBe("(The file is empty.)");
  });

  test("stops a long file at the size limit and says how to go on", async () => {
    const { use } = setUp({ "a.txt": `${"x".repeat(99)}\n`.repeat(1000), "b.txt": "x".repeat(50_000) });
    expect(await use("read_file", { path: "a.txt" })).toMatch(
      /\(Lines 1-200 of 1000\. For more, use start_line 201\.\)$/,
    );
    expect(await use("read_file", { path: "b.txt" })).toMatch(/x… \(30000 more characters\)$/);
  });

  test.each([
    [{ path: "gone.txt" }, "No such file"],
    [{ path: "docs" }, "That is a folder"],
    [{ path: "docs/a.txt/b" }, "is a file, not a folder"],
    [{ path: "docs/a.txt", start_line: 9 }, "Use 1 to 1"],
    [{ path: "picture.png" }, "not text"],
    [{ path: "huge.txt" }, "20 MB"],
  ])("explains why it cannot read %j", async (input, message) => {
    const { use } = setUp({
      "docs/a.txt": "a",
      "picture.png": Buffer.from([137, 0, 0, 1]),
      "huge.txt": Buffer.alloc(21e6),
    });
    await expect(use("read_file", input)).rejects.toThrow(message);
  });

  test("lists a folder and finds files at any depth", async () => {
    const { use } = setUp({ "a.md": "abc", "docs/B.MD": "", "docs/ｶﾞ.txt": "", "node_modules/c.md": "" });
    expect(await use("list_files")).toBe("a.md (3 bytes)\ndocs/\nnode_modules/");
    expect(await use("find_files", { pattern: "*.md" })).toBe("a.md\ndocs/B.MD");
    expect(await use("find_files", { pattern: "./docs/*.{txt,csv}" })).toBe("docs/ｶﾞ.txt");
    expect(await use("find_files", { pattern: "../*" })).toBe("No match.");
  });

  test("greps across encodings and names what it could not search", async () => {
    const { use } = setUp({
      "a.txt": encodeText("見出し\r\n単価は100円\r\n", { encoding: "shift_jis", bom: false }),
      "b.bin": Buffer.from([0, 1, 2]),
      "docs/c.md": `${"x".repeat(1000)}単価は200円`,
    });
    expect((await use("grep_files", { pattern: "単価は\\d+円$" })).split("\n")).toEqual([
      "a.txt:2: 単価は100円",
      `docs/c.md:1: …${"x".repeat(100)}単価は200円`,
      "(Not text or not readable, so not searched: b.bin)",
    ]);
    expect(await use("grep_files", { pattern: "単価", glob: "*.txt" })).toBe("a.txt:2: 単価は100円");
    expect(await use("grep_files", { pattern: "100", path: "docs/c.md" })).toBe("No match.");
  });

  test("caps matches, and stops a pattern that is invalid or would never finish", async () => {
    const { use } = setUp({ "a.txt": `${"a".repeat(60)}!\n`.repeat(500) });
    expect(await use("grep_files", { pattern: "!" })).toMatch(/a\.txt:200: .*\n\(Only the first 200 are shown/);
    await expect(use("grep_files", { pattern: "(" })).rejects.toThrow("Put \\ before");
    await expect(use("grep_files", { pattern: "^(a+)+$" })).rejects.toThrow("takes too long");
  });
});

describe("writing", () => {
  test("creates a file and its folders", async () => {
    const { use, bytes } = setUp();
    expect(await use("write_file", { path: "設計/画面.md", content: "商品\n" })).toBe("Created 設計/画面.md.");
    expect(bytes("設計/画面.md").toString()).toBe("商品\n");
  });

  test.each([
    { encoding: "shift_jis", bom: false },
    { encoding: "utf-16le", bom: true },
    { encoding: "utf-16be", bom: true },
    { encoding: "utf-8", bom: true },
  ])("keeps $encoding and Windows line ends", async (format) => {
    const encoded = (text: string) => Buffer.from(encodeText(text, format));
    const { use, bytes } = setUp({ "a.txt": encoded("表題\r\n単価\r\n数量\r\n") });
    await use("edit_file", { path: "a.txt", old_text: "単価\n数量", new_text: "価格\n税\n個数" });
    expect(bytes("a.txt")).toEqual(encoded("表題\r\n価格\r\n税\r\n個数\r\n"));
    await use("write_file", { path: "a.txt", content: "新しい\n内容\n" });
    expect(bytes("a.txt")).toEqual(encoded("新しい\r\n内容\r\n"));
  });

  test("an edit leaves mixed line ends and permissions alone, and takes $ literally", async () => {
    const { use, bytes, root } = setUp({ "a.sh": "a\r\nb\nc\rb\r\n" });
    chmodSync(join(root, "a.sh"), 0o750);
    expect(await use("edit_file", { path: "a.sh", old_text: "b", new_text: "$&", all: true })).toBe(
      "Made 2 changes in a.sh.",
    );
    expect(bytes("a.sh").toString()).toBe("a\r\n$&\nc\r$&\r\n");
    expect(statSync(join(root, "a.sh")).mode & 0o777).toBe(0o750);
  });

  test.each([
    ["edit_file", { path: "a.txt", old_text: "椅子", new_text: "" }, "not in the file"],
    ["edit_file", { path: "a.txt", old_text: "机", new_text: "" }, "occurs 2 times"],
    ["edit_file", { path: "a.txt", old_text: "と", new_text: "🍣" }, "cannot be written in shift_jis"],
    ["write_file", { path: "b.bin", content: "x" }, "not text"],
  ])("a failed %s of %j changes nothing", async (tool, input, message) => {
    const before = { "a.txt": Buffer.from("8af782c68af7", "hex"), "b.bin": Buffer.from([0, 1, 2]) };
    const { use, bytes, root } = setUp(before);
    await expect(use(tool, input)).rejects.toThrow(message);
    expect(Object.fromEntries(readdirSync(root).map((name) => [name, bytes(name)]))).toEqual(before);
  });

  test("a cancelled write leaves the old content and no stray file", async () => {
    const { use, bytes, root } = setUp({ "a.txt": "old" });
    await expect(use("write_file", { path: "a.txt", content: "new" }, AbortSignal.abort())).rejects.toThrow();
    expect([readdirSync(root), bytes("a.txt").toString()]).toEqual([["a.txt"], "old"]);
  });
});

describe("the root", () => {
  test("cannot be left by .., an absolute path or a link", async () => {
    const top = folderWith({ "work/a.txt": "inside", "work-2/b.txt": "outside" });
    const root = join(top, "work");
    symlinkSync(join(top, "work-2"), join(root, "folder-link"));
    symlinkSync(join(top, "work-2/b.txt"), join(root, "file-link"));
    symlinkSync(join(top, "work-2/new.txt"), join(root, "dangling"));
    const tools = files({ root });
    const paths = [
      "..",
      "../work-2/b.txt",
      join(top, "work-2/b.txt"),
      "file-link",
      "folder-link/x/new.txt",
      "dangling",
    ];
    for (const name of ["read_file", "list_files", "grep_files", "write_file", "edit_file"]) {
      for (const path of paths) {
        const input = { path, pattern: ".", content: "x", old_text: "outside", new_text: "x" };
        await expect(call(named(tools, name), input)).rejects.toMatchObject({ code: "outside_root" });
      }
    }
    expect(await call(named(tools, "grep_files"), { pattern: "side" })).toBe("a.txt:1: inside");
    expect(readdirSync(join(top, "work-2"))).toEqual(["b.txt"]);
  });

  test("may hold links to its own files, odd names and loops", async () => {
    const { root, use, bytes } = setUp({ "..notes": "old" });
    symlinkSync("..notes", join(root, "link"));
    symlinkSync(".", join(root, "loop"));
    await use("write_file", { path: join(root, "link"), content: "new" });
    expect(bytes("..notes").toString()).toBe("new");
    expect(await use("find_files", { pattern: "*" })).toBe("..notes\nlink");
  });

  test.each([
    ".env~",
    ".env-prod",
    ".env_backup",
    "terraform.tfstate.backup",
    "credentials.csv",
    "#a.pem#",
    "a.key.2026-01-15",
  ])("hides %s, as it does the file that this is a copy of", async (path) => {
    await expect(setUp({ [path]: "KEY=1" }).use("read_file", { path })).rejects.toMatchObject({ code: "secret_file" });
  });

  test("says where a write through a link went", async () => {
    const { root, use } = setUp({});
    symlinkSync("real.txt", join(root, "link.txt"));
    expect(await use("write_file", { path: "link.txt", content: "x" })).toBe(
      "Created real.txt, which link.txt links to.",
    );
  });

  test("hides secrets from every tool, under any name, unless asked not to", async () => {
    const contents = { ".env": "KEY=1", "app/.ENV.local": "KEY=2", ".git/config": "KEY=3", ".env.example": "KEY=" };
    const { root, use } = setUp(contents);
    symlinkSync(".env", join(root, "harmless.txt"));
    for (const path of [".env", "app/.ENV.local", ".git/config", "harmless.txt", "app/../.env"]) {
      await expect(use("read_file", { path })).rejects.toMatchObject({ code: "secret_file" });
    }
    await expect(use("write_file", { path: ".git/hooks/pre-commit", content: "x" })).rejects.toThrow("secrets");
    expect(existsSync(join(root, ".git/hooks"))).toBe(false);
    expect(await use("list_files")).toBe(".env.example (4 bytes)\napp/");
    expect(await use("grep_files", { pattern: "key" })).toBe(".env.example:1: KEY=");
    expect(await setUp(contents, { showSecrets: true }).use("read_file", { path: ".env" })).toBe("KEY=1");
  });
});

test("a name that is stored decomposed, as from a Mac, is found by its usual spelling and gets no twin", async () => {
  const { root, use } = setUp({ ["データ/ガイド.txt".normalize("NFD")]: "old" });
  expect(await use("read_file", { path: "データ/ガイド.txt" })).toBe("old");
  expect(await use("write_file", { path: "データ/ガイド.txt", content: "new" })).toMatch(/^Replaced/);
  expect(readdirSync(root, { recursive: true })).toHaveLength(2);

  symlinkSync(folderWith({ "a.txt": "outside" }), join(root, "べつ".normalize("NFD")));
  await expect(use("read_file", { path: "べつ/a.txt" })).rejects.toThrow("outside the folder");
});

test("a path that names a folder does not become a file in the folder's way", async () => {
  const { root, use } = setUp();
  await expect(use("write_file", { path: "reports/", content: "" })).rejects.toThrow("names a folder");
  expect(readdirSync(root)).toEqual([]);
});

describe("formulas in CSV and TSV", () => {
  test.each([
    ["a.csv", "a,b\n1,=SUM(A1)\n"],
    ["a.csv", 'a,b\n1,"=HYPERLINK(""x"",""y"")"\n'],
    ["a.csv", "a;b\n1;-2+A1\n"],
    ["a.csv", "a;b\n1;x,=A1\n"],
    ["a.csv", "a,b\n1,2,3,@SUM(A1)\n"],
    ["a.csv", "a,b\n1, ＝A1\n"],
    ["a.csv", "a,b\n1,-1-A1\n"],
    ["A.TSV", "a\tb\n1\t+A1\n"],
  ])("%s is not written with %j", async (path, content) => {
    const { use, root } = setUp();
    await expect(use("write_file", { path, content })).rejects.toThrow(/as a formula.*apostrophe/);
    expect(readdirSync(root)).toEqual([]);
  });

  test.each([
    'a,b\n-5,"-1,200.5"\n-1.5E-3,-¥500\n-3%,-500円\n+81-3-1234-5678,+81 (0)3 1234 5678\n-,－\n"x,=y",a=b\n',
    "a;b\n-1,5;x\n-;y\n",
  ])("%j is written as given", async (content) => {
    const { use, bytes } = setUp();
    await use("write_file", { path: "a.csv", content });
    expect(String(bytes("a.csv"))).toBe(content);
  });

  test("an edit may keep a person's formula, but neither change it nor make one", async () => {
    const { use, bytes } = setUp({ "a.csv": "a,b\nx=A1,=A2*2\n" });
    const edit = (old_text: string, new_text: string) => use("edit_file", { path: "a.csv", old_text, new_text });
    await expect(edit("x", "")).rejects.toThrow('"=A1"');
    await expect(edit("*2", "*3")).rejects.toThrow('"=A2*3"');
    await edit("x=A1", "7");
    expect(String(bytes("a.csv"))).toBe("a,b\n7,=A2*2\n");
  });
});
