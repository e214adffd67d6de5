import type { ReactNode } from "react";
import type { Catalogue } from "../api/client.js";
import { language, t } from "../language/index.js";
import { type Choice, offeredTo } from "../model/choice.js";
import { Composer } from "../run/composer.js";

export function NewPage({ catalogue }: { catalogue: Catalogue }): ReactNode {
  const initial = { agent: catalogue.agents[0]?.name ?? "", strategy: "", child: "" };
  return (
    <div className="scroll">
      <div className="column welcome">
        <h1>{t("What shall we think through?")}</h1>
        <p className="muted">
          {t("Give the agent a task, and watch every plan, thought and tool call as it happens.")}
        </p>
        <Composer catalogue={catalogue} initial={initial}>
          {(choice, choose) => <Strategies catalogue={catalogue} choice={choice} choose={choose} />}
        </Composer>
      </div>
    </div>
  );
}

function Strategies(props: { catalogue: Catalogue; choice: Choice; choose(choice: Choice): void }): ReactNode {
  const { catalogue, choice, choose } = props;
  const agent = catalogue.agents.find(({ name }) => name === choice.agent);
  const tools = agent?.tools.map(({ name }) => name).join(", ");
  const offered = offeredTo(choice.agent, catalogue);
  return (
    <>
      <p className="hint">
        {agent?.model} · {tools ? t("Tools: {tools}", { tools }) : t("No tools")}
      </p>
      {offered.length > 0 && <h2>{t("Ways to reason")}</h2>}
      <div className="strategies">
        {offered.map(({ name, description, translations }) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === (choice.strategy || agent?.strategy)}
            onClick={() => choose({ ...choice, strategy: name === agent?.strategy ? "" : name, child: "" })}
          >
            <b>{name}</b>
            <span>{translations[language] ?? description}</span>
          </button>
        ))}
      </div>
    </>
  );
}
