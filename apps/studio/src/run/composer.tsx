import { ArrowUp } from "lucide-react";
import { type ReactNode, type SubmitEvent, useEffect, useRef, useState } from "react";
import { type Catalogue, startRun } from "../api/client.js";
import { t } from "../language/index.js";
import { type Choice, namesOf, offeredTo, strategyName } from "../model/choice.js";
import { goTo } from "../route.js";
import { Picker } from "../ui/picker.js";
import { Problem } from "../ui/states.js";
import { TextBox } from "../ui/text-box.js";
import { useAction } from "../ui/use-action.js";
import { useKept } from "../ui/use-kept.js";
import { useShortcut } from "../ui/use-shortcut.js";
import { AttachButton, FileNames, partOf } from "./attachments.js";

interface Props {
  catalogue: Catalogue;
  initial: Choice;
  threadId?: string;
  /** Why nothing can be sent yet. The person can still write. */
  blocked?: string;
  /** Drawn under the box. */
  children?(choice: Choice, choose: (choice: Choice) => void): ReactNode;
}

interface Draft {
  input: string;
  choice: Choice;
  /** The files themselves are too large to keep, so after a reload they are asked for again. */
  fileNames: string[];
  /** The last try. Sending the same again uses its key, so a reply that was lost starts no second run. */
  sent: { key: string; what: string };
}

/** Sending a follow-up opens a new run, whose box should have the focus that the last one had. */
let isChatting = false;

export function Composer({ catalogue, initial, threadId, blocked, children }: Props): ReactNode {
  const { agents, strategies } = catalogue;
  const [draft, onDraft] = useKept<Draft>(`message ${threadId ?? ""}`);
  const { input = "", fileNames = [] } = draft;
  const [files, setFiles] = useState<ReadonlyMap<string, File>>(new Map());
  const choice = draft.choice && agents.some(({ name }) => name === draft.choice?.agent) ? draft.choice : initial;
  const choose = (chosen: Choice): void => onDraft({ choice: chosen });
  const box = useRef<HTMLTextAreaElement>(null);
  const { perform, isBusy, problem } = useAction();
  const canSend = input.trim() !== "" && !isBusy && !blocked;
  const agent = agents.find(({ name }) => name === choice.agent);
  const offered = offeredTo(choice.agent, catalogue).filter(({ name }) => name !== agent?.strategy);

  useShortcut("/", () => box.current?.focus());
  useEffect(() => {
    // Not on a touch screen, where the keyboard would cover the page.
    if (!matchMedia("(pointer: coarse)").matches && (!threadId || isChatting)) box.current?.focus();
    isChatting = false;
  }, [threadId]);

  function attach(added: File[]): void {
    setFiles(new Map([...files, ...added.map((file) => [file.name, file] as const)]));
    onDraft({ fileNames: [...new Set([...fileNames, ...added.map(({ name }) => name)])] });
  }

  function fileNamed(name: string): File {
    const file = files.get(name);
    if (!file) throw new Error(t("{name} cannot be read. Attach it again.", { name }));
    return file;
  }

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    if (!canSend) return;
    perform(async () => {
      const task = { input, agent: choice.agent, strategy: strategyName(choice), threadId };
      const attached = fileNames.map(fileNamed);
      const parts = await Promise.all(attached.map(partOf));
      const what = JSON.stringify([task, attached.map(({ name, size, lastModified }) => [name, size, lastModified])]);
      const key = draft.sent?.what === what ? draft.sent.key : crypto.getRandomValues(new Uint32Array(4)).join("-");
      onDraft({ sent: { key, what } });
      const whole = parts.length > 0 ? [{ type: "text" as const, text: input }, ...parts] : input;
      const { runId } = await startRun({ ...task, input: whole }, key);
      onDraft();
      isChatting = threadId !== undefined;
      goTo({ page: "run", runId });
    });
  }

  return (
    <>
      <form className="composer" onSubmit={onSubmit}>
        <Problem>{problem}</Problem>
        <TextBox
          ref={box}
          aria-label={threadId ? t("Follow-up") : t("Task")}
          placeholder={blocked ?? (threadId ? t("Ask a follow-up…") : t("Describe a task…"))}
          value={input}
          readOnly={isBusy}
          onChange={({ target }) => onDraft({ input: target.value })}
        />
        <FileNames
          names={fileNames}
          onRemove={(removed) => onDraft({ fileNames: fileNames.filter((name) => name !== removed) })}
        />
        <div className="row">
          <AttachButton onAttach={attach} />
          {agents.length > 1 && (
            <Picker
              label={t("Agent")}
              value={choice.agent}
              among={namesOf(agents)}
              onPick={(picked) => choose({ agent: picked, strategy: "", child: "" })}
            />
          )}
          {offered.length > 0 && (
            <Picker
              label={t("Strategy")}
              value={choice.strategy}
              unset={t("{name} (default)", { name: agent?.strategy ?? "" })}
              among={namesOf(offered)}
              onPick={(strategy) => choose({ ...choice, strategy, child: "" })}
            />
          )}
          {strategies.find(({ name }) => name === choice.strategy)?.nests && (
            <Picker
              label={t("Inner")}
              value={choice.child}
              unset={t("its default")}
              among={namesOf(strategies).filter((name) => name !== choice.strategy)}
              onPick={(child) => choose({ ...choice, child })}
            />
          )}
          <button type="submit" className="primary send" aria-label={t("Send")} disabled={!canSend}>
            <ArrowUp />
          </button>
        </div>
        {choice.strategy && (
          <small className="muted">
            {t("This replaces the agent's {name} and its options.", { name: agent?.strategy ?? "" })}{" "}
            {agent?.takes === "plans" && t("Plans are still reviewed.")}
          </small>
        )}
      </form>
      {children?.(choice, choose)}
    </>
  );
}
