import { KeyRound } from "lucide-react";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { apiKey, setApiKey } from "../api/key.js";
import { t } from "../language/index.js";
import { Empty, Problem } from "../ui/states.js";

export function KeyPage(): ReactNode {
  const [key, setKey] = useState("");
  const [problem, setProblem] = useState(apiKey() && t("The server did not accept that key."));

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    // A header cannot carry anything else, and full-width letters are easy to paste by mistake.
    if (/^[ -~]+$/.test(key.trim())) setApiKey(key.trim());
    else setProblem(t("A key is written in ASCII letters, digits and symbols."));
  }

  return (
    <main className="alone">
      <Empty icon={KeyRound} title={t("This server needs an API key")}>
        <p>
          {t(
            "Open the address that kangae serve printed, or enter one of its KANGAE_API_KEYS. The key is kept in this tab until you close it.",
          )}
        </p>
        <form className="row" onSubmit={onSubmit}>
          <input
            className="field"
            type="password"
            aria-label={t("API key")}
            placeholder={t("API key")}
            autoComplete="off"
            // biome-ignore lint/a11y/noAutofocus: it is the only thing on the page
            autoFocus
            required
            value={key}
            onChange={({ target }) => setKey(target.value)}
          />
          <button type="submit" className="primary">
            {t("Connect")}
          </button>
        </form>
        <Problem>{problem}</Problem>
      </Empty>
    </main>
  );
}
