import type { Message } from "@kangae/core";
import type { ReactNode } from "react";
import { t } from "../language/index.js";
import { prettyJson } from "../model/format.js";
import { LongText } from "../ui/long-text.js";
import { Problem } from "../ui/states.js";

/** Not SVG, which is a document rather than a picture. */
const PICTURES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

export function Block(props: { label: string; tone?: string; children: ReactNode }): ReactNode {
  return (
    <div className="block">
      <div className={`block-label ${props.tone ?? "muted"}`}>{props.label}</div>
      {props.children}
    </div>
  );
}

export function MessageBlock({ message, isSent }: { message: Message; isSent?: boolean }): ReactNode {
  const isTool = message.role === "tool";
  const label = isTool
    ? t(message.isError ? "error from {name}" : "result of {name}", { name: message.name })
    : message.role;
  const tone = isTool ? (message.isError ? "bad" : "tool") : message.role === "assistant" ? "accent" : undefined;
  return (
    <Block label={label} tone={tone}>
      {message.content.map((part, index) => (
        <Part key={index} part={part} isCode={isTool} />
      ))}
      {!isSent &&
        message.content.map((part, index) => "problem" in part && <Problem key={index}>{part.problem}</Problem>)}
    </Block>
  );
}

function Part({ part, isCode }: { part: Message["content"][number]; isCode: boolean }): ReactNode {
  switch (part.type) {
    case "text":
      return <LongText text={part.text} isCode={isCode} />;
    case "reasoning":
      return (
        <div className="reasoning">
          <LongText text={part.text || t("The provider keeps this reasoning private.")} />
        </div>
      );
    case "tool-call":
      return <LongText isCode text={`${part.name} ${prettyJson(part.input)}`} />;
    case "image":
      if (!PICTURES.includes(part.mediaType))
        return <p className="muted">{t("An image of type {type}", { type: part.mediaType })}</p>;
      return <img alt={t("Image")} src={`data:${part.mediaType};base64,${part.data}`} />;
  }
}
