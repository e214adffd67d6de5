import { Component, memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkBreaks from "remark-breaks";
import remarkCjkFriendly from "remark-cjk-friendly";
import remarkGfm from "remark-gfm";
import { t } from "../language/index.js";
import { LongText } from "./long-text.js";

/** The parser's time grows faster than its input on some texts, so a longer one is shown as it was written. */
const MAX_LENGTH = 30_000;

const COMPONENTS: Components = {
  // Fetching a picture would hand its address, and whatever the model put in it, to a stranger.
  img: ({ src, alt }) => <span className="muted">[{[t("Image"), alt, src].filter(Boolean).join(" · ")}]</span>,
  a: ({ href = "", children }) =>
    /^(https?:\/\/|mailto:)/i.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      <span title={href}>{children}</span>
    ),
  table: ({ children }) => (
    <div className="table">
      <table>{children}</table>
    </div>
  ),
};

/** A model's text. HTML in it stays text. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  const plain = <LongText text={text} />;
  if (text.length > MAX_LENGTH) return plain;
  return (
    <OrElse key={text} fallback={plain}>
      <div className="markdown">
        <ReactMarkdown
          remarkPlugins={[[remarkGfm, { singleTilde: false }], remarkBreaks, remarkCjkFriendly]}
          components={COMPONENTS}
        >
          {text}
        </ReactMarkdown>
      </div>
    </OrElse>
  );
});

/** Thousands of nested quotes overflow the parser's stack, which must not take the page with it. */
class OrElse extends Component<{ fallback: ReactNode; children: ReactNode }> {
  override state = { hasFailed: false };
  static getDerivedStateFromError = (): object => ({ hasFailed: true });
  override render(): ReactNode {
    return this.state.hasFailed ? this.props.fallback : this.props.children;
  }
}
