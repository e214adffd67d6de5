import { KeyRound } from "lucide-react";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { apiKey, setApiKey } from "../api/key.js";
import { Empty, Problem } from "../ui/states.js";

export function KeyPage(): ReactNode {
  const [key, setKey] = useState("");
  const [problem, setProblem] = useState(apiKey() && "The server did not accept that key.");

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    // A header cannot carry anything else, and full-width letters are easy to paste by mistake.
    if (/^[ -~]+$/.test(key.trim())) setApiKey(key.trim());
    else setProblem("A key is written in ASCII letters, digits and symbols.");
  }

  return (
    <main className="alone">
      <Empty icon={KeyRound} title="This server needs an API key">
        <p>
          Open the URL that <code>kangae serve</code> printed, or enter one of the keys in its{" "}
          <code>KANGAE_API_KEYS</code>. It is kept in this tab until you close it.
        </p>
        <form className="row" onSubmit={onSubmit}>
          <input
            className="field"
            type="password"
            aria-label="API key"
            placeholder="API key"
            autoComplete="off"
            // biome-ignore lint/a11y/noAutofocus: it is the only thing on the page
            autoFocus
            required
            value={key}
            onChange={({ target }) => setKey(target.value)}
          />
          <button type="submit" className="primary">
            Connect
          </button>
        </form>
        <Problem>{problem}</Problem>
      </Empty>
    </main>
  );
}
