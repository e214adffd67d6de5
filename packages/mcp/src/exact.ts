import { quoteInexactNumbers, replaceValuesAt } from "@kangae/core/provider";
import { MAX_MESSAGE_BYTES, TOO_LARGE } from "./limits.js";

// The SDK parses every message with `JSON.parse`, which rounds a 64-bit id. So the text is amended on its way there.

/** Beside `structuredContent`: the same, with each long number as a string. The original still has to fit its schema. */
export const EXACT_CONTENT = "kangae/exactContent";

export function withExactContent(message: string): string {
  return replaceValuesAt(message, "structuredContent", (source) => {
    const exact = quoteInexactNumbers(source);
    return exact === source ? source : `${source},"${EXACT_CONTENT}":${exact}`;
  });
}

/** Returns a function that takes the next bytes and gives the lines that they complete. It throws if one is too long. */
export function lineReader(): (chunk: Uint8Array) => string[] {
  const decoder = new TextDecoder();
  let unfinished = "";
  let bytes = 0;
  return (chunk) => {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    bytes += Buffer.byteLength(lines[0] ?? "");
    if (bytes > MAX_MESSAGE_BYTES) throw new Error(TOO_LARGE);
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    if (lines.length > 0) bytes = Buffer.byteLength(unfinished);
    return lines.map((line) => line.replace(/\r$/, ""));
  };
}

/** `withExactContent` for each server-sent event. */
export function exactEvents(): TransformStream<Uint8Array, Uint8Array> {
  const linesIn = lineReader();
  let data: string[] = [];
  return new TransformStream({
    transform(chunk: Uint8Array, controller: TransformStreamDefaultController<Uint8Array>): void {
      let text = "";
      for (const line of linesIn(chunk)) {
        if (line.startsWith("data:")) {
          data.push(line.slice("data:".length));
        } else if (line === "" && data.length > 0) {
          text += `data:${withExactContent(data.join(" "))}\n\n`;
          data = [];
        } else {
          text += `${line}\n`;
        }
      }
      controller.enqueue(Buffer.from(text));
    },
  });
}

/** `withExactContent` for a body that is one message. */
export function exactDocument(): TransformStream<Uint8Array, Uint8Array> {
  const chunks: Uint8Array[] = [];
  return new TransformStream({
    transform: (chunk: Uint8Array): void => void chunks.push(chunk),
    flush(controller: TransformStreamDefaultController<Uint8Array>): void {
      controller.enqueue(Buffer.from(withExactContent(Buffer.concat(chunks).toString())));
    },
  });
}
