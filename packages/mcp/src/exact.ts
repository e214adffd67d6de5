import { quoteInexactNumbers, replaceValuesAt } from "@kangae/core/provider";
import { createParser } from "eventsource-parser";

// The SDK parses every message with `JSON.parse`, which rounds a 64-bit id. So the text is amended on its way there.

/** Beside `structuredContent`: the same, with each long number as a string. The original still has to fit its schema. */
export const EXACT_CONTENT = "kangae/exactContent";

export function withExactContent(message: string): string {
  return replaceValuesAt(message, "structuredContent", (source) => {
    const exact = quoteInexactNumbers(source);
    return exact === source ? source : `${source},"${EXACT_CONTENT}":${exact}`;
  });
}

/** `withExactContent` for each server-sent event. */
export function exactEvents(): TransformStream<Uint8Array, Uint8Array> {
  const decoder = new TextDecoder();
  const lines: string[] = [];
  const parser = createParser({
    onRetry: (ms) => lines.push(`retry: ${ms}\n`),
    onEvent({ id, event, data }): void {
      if (id !== undefined) lines.push(`id: ${id}\n`);
      if (event !== undefined) lines.push(`event: ${event}\n`);
      lines.push(`data: ${withExactContent(data.replaceAll("\n", " "))}\n\n`);
    },
  });
  return new TransformStream({
    transform(chunk: Uint8Array, controller: TransformStreamDefaultController<Uint8Array>): void {
      parser.feed(decoder.decode(chunk, { stream: true }));
      controller.enqueue(Buffer.from(lines.splice(0).join("")));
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
