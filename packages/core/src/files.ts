import { errorInfo, kangaeError } from "./errors.js";
import type { AgentOptions } from "./types/agent.js";
import type { ContentPart, FilePart, TextPart } from "./types/message.js";
import { digest } from "./values/json.js";

// A file becomes a text part before it is stored, so strategies, hooks and every model can work with it as text.
// A PDF keeps its bytes beside the text, for a model that reads those.

const MAX_FILE_BYTES = 10 * 1024 * 1024;

type Document = Awaited<ReturnType<NonNullable<AgentOptions["readDocument"]>>>;

export function isPdf(bytes: Buffer): boolean {
  return bytes.toString("latin1", 0, 5) === "%PDF-";
}

export function documentText({ text, notes = [] }: Document): string {
  return [text, ...notes.map((note) => `(${note})`)].join("\n").toWellFormed();
}

export async function readFilePart(
  { readDocument, model }: Pick<AgentOptions, "readDocument" | "model">,
  { name, data }: FilePart,
  signal?: AbortSignal,
): Promise<TextPart> {
  const bytes = Buffer.from(data, "base64");
  const shown = JSON.stringify(name);
  if (bytes.length > MAX_FILE_BYTES)
    throw kangaeError("file_too_large", `${shown} is over the limit of 10 MB. Split it.`);
  // Providers refuse a PDF that is encrypted or cut short, and would refuse every later turn with it.
  const raw = isPdf(bytes) ? bytes.toString("latin1") : "";
  const isSendable = raw.slice(-2048).includes("%%EOF") && !raw.includes("/Encrypt");
  const needsNoText = isSendable && model.capabilities.pdf === true;

  let body = "(This PDF has no text to show here. Only a model that reads PDFs itself can see it.)";
  // A guess, which misses pages that are listed in a compressed stream.
  let pages = raw.match(/\/Type\s*\/Page(?!s)/g)?.length ?? 0;
  if (!readDocument && !needsNoText) {
    const mend = 'Give createAgent the readDocument of "@kangae/tools/documents"';
    throw kangaeError("no_document_reader", `This agent cannot read ${shown}. ${mend}.`);
  }
  try {
    const document = await readDocument?.(bytes, name, { signal });
    if (document) body = documentText(document);
    pages = Math.max(pages, document?.parts?.length ?? 0);
  } catch (error) {
    // A reader that found pages but no text has met a scan.
    pages = Object(error).pages;
    if (!pages || !needsNoText) {
      throw kangaeError("unreadable_file", `${shown} cannot be read: ${errorInfo(error, "").message}`, error);
    }
  }
  const text = `[The user attached the file ${shown}:]\n${body}`;
  const pdf = isSendable ? { data: bytes.toString("base64"), pages: Math.max(pages, 1), of: digest(text) } : undefined;
  return { type: "text", text, file: { name, pdf } };
}

/** Lets the engine set a long file aside. If its text has been changed, as by a hook, its bytes must not be kept or sent. */
export function asQuoted(part: ContentPart): ContentPart {
  if (part.type !== "text" || !part.file) return part;
  const { text, file } = part;
  const quotes: [number, number][] = [[text.indexOf("\n") + 1, text.length]];
  return { type: "text", text, report: { quotes }, file: pdfOf(part) ? file : { name: file.name } };
}

/** The PDF that may be sent in place of this text. */
export function pdfOf({ text, file }: TextPart): { name: string; data: string } | undefined {
  return file?.pdf && file.pdf.of === digest(text) ? { name: file.name, data: file.pdf.data } : undefined;
}
