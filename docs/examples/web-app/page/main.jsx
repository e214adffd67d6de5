import { useChat } from "@ai-sdk/react";
import {
  DefaultChatTransport,
  getToolName,
  isToolUIPart,
  lastAssistantMessageIsCompleteWithApprovalResponses,
} from "ai";
import { createRoot } from "react-dom/client";

const api = "/api/kangae/v1/use-chat";
const get = async (path) => (await fetch(path)).json();

function Chat({ id, history }) {
  const { messages, status, error, sendMessage, addToolApprovalResponse } = useChat({
    id,
    messages: history,
    resume: true,
    transport: new DefaultChatTransport({ api }),
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });

  function onSubmit(event) {
    event.preventDefault();
    const { text, file } = event.target.elements;
    // Resetting the form empties the input's own list.
    const chosen = new DataTransfer();
    for (const each of file.files) chosen.items.add(each);
    sendMessage({ text: text.value, files: chosen.files });
    event.target.reset();
  }

  return (
    <>
      {messages.map((message) => (
        <article key={message.id} className={message.role}>
          {message.parts.map((part, index) => (
            <Part key={index} part={part} onAnswer={addToolApprovalResponse} />
          ))}
        </article>
      ))}
      {error && <p role="alert">{error.message}</p>}
      <form onSubmit={onSubmit}>
        <input name="text" aria-label="Message" required /> <input name="file" type="file" aria-label="File" />
        <button type="submit" disabled={status === "submitted" || status === "streaming"}>
          Send
        </button>
      </form>
    </>
  );
}

function Part({ part, onAnswer }) {
  if (part.type === "text") return <p>{part.text}</p>;
  if (part.type === "file") return <p>Attached: {part.filename}</p>;
  if (part.type.startsWith("source-")) return <p>Source: {part.filename ?? part.url}</p>;
  if (!isToolUIPart(part)) return null;
  const answer = (approved) => () => onAnswer({ id: part.approval.id, approved });
  return (
    <p>
      <code>
        {getToolName(part)} {JSON.stringify(part.input)}
      </code>{" "}
      {part.state === "approval-requested" && (
        <>
          <button type="button" onClick={answer(true)}>
            Approve
          </button>
          <button type="button" onClick={answer(false)}>
            Deny
          </button>
        </>
      )}
    </p>
  );
}

const login = (
  <form method="post" action="/login">
    <input name="name" aria-label="Name" required /> <button type="submit">Log in</button>
  </form>
);

const { user } = await get("/me");
if (user) location.hash ||= crypto.randomUUID();
const id = location.hash.slice(1);
createRoot(document.querySelector("main")).render(user ? <Chat id={id} history={await get(`${api}/${id}`)} /> : login);
