import { extname } from "node:path";

/** `office` is any of Word, Excel, PowerPoint and PDF, which are told apart by their content. */
export type Format = "text" | "markdown" | "csv" | "html" | "office" | "unsupported";

const extensions: [RegExp, Format][] = [
  [/^\.(txt|text|rst|adoc|org|log|json|jsonl|ya?ml|sql)$/, "text"],
  [/^\.(md|markdown|mdx)$/, "markdown"],
  [/^\.(csv|tsv)$/, "csv"],
  [/^\.(html?|xhtml)$/, "html"],
  [/^\.(pdf|do[ct][xm]|xl[st][xm]?|p(pt|ps|ot)[xm])$/, "office"],
  // These hold documents but have no reader. They are reported, so that nobody takes them for read.
  [/^\.(doc|xlsb|ppt|od[tsp]|rtf|pages|numbers|epub|eml|msg|xdw|jtd|vsdx?)$/, "unsupported"],
];

const signatures = { zip: "504b0304", compound: "d0cf11e0", pdf: "25504446" };

export function formatOf(name: string): Format | undefined {
  const extension = extname(name).toLowerCase();
  return extensions.find(([pattern]) => pattern.test(extension))?.[1];
}

export function isWorkbookName(name: string): boolean {
  return /\.xls[xm]?$/i.test(name);
}

/** Names mislead: many an `.xls` is a zip, a web page or tab-separated text. */
export function containerOf(bytes: Uint8Array): keyof typeof signatures | undefined {
  const start = Buffer.from(bytes.subarray(0, 4)).toString("hex");
  return (["zip", "compound", "pdf"] as const).find((container) => signatures[container] === start);
}
