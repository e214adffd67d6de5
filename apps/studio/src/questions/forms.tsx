import type { Decision, Json } from "@kangae/core";
import type { Ask } from "@kangae/timeline";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { t } from "../language/index.js";
import { isSameJson, prettyJson } from "../model/format.js";
import { Problem } from "../ui/states.js";
import { TextBox } from "../ui/text-box.js";
import { ArgumentsForm } from "./arguments-form.js";
import { checkEdit, fieldsOf, parseEdit, withTexts } from "./fields.js";

/** What a person has put into a card so far. */
export interface Draft {
  /** The value that the form was made from, if that is no longer the agent's. */
  base: Json;
  texts: Record<string, string>;
  /** Set while the value is edited as JSON. */
  json: string;
  /** A reason for denying, an answer, or a result. */
  text: string;
  /** The answer that was sent, whether or not it arrived. */
  sent: Json;
}

export interface FormProps {
  ask: Ask;
  draft: Partial<Draft>;
  onDraft(change: Partial<Draft>): void;
  /** Takes a function, so that a value which cannot be read is reported like any other problem. */
  send(value: () => Json): void;
  /** For every button that answers. */
  guard: { "aria-disabled": boolean };
}

function onSubmit(action: () => void): (event: SubmitEvent) => void {
  return (event) => {
    event.preventDefault();
    action();
  };
}

/** The arguments as they were asked for, or as they were approved. */
export function Arguments({ ask: { question, schema, answer } }: { ask: Ask }): ReactNode {
  const edit = question.kind === "approval" ? (answer?.value as Decision | undefined)?.input : undefined;
  const value = edit ?? question.input;
  const fields = fieldsOf(value, schema);
  if (fields) return <ArgumentsForm fields={fields} original={fieldsOf(question.input, schema)} />;
  return value !== undefined && <div className="text code">{prettyJson(value)}</div>;
}

export function ApprovalForm({ ask, draft, onDraft, send, guard }: FormProps): ReactNode {
  const { question, schema, refusedEdit } = ask;
  const asked = question.input ?? null;
  const { base = refusedEdit ?? asked, texts = {}, text: reason = "" } = draft;
  const fields = fieldsOf(base, schema);
  const json = draft.json ?? (fields ? undefined : prettyJson(base));
  const [problem, setProblem] = useState<string>();
  const current = (): Json => (json === undefined ? withTexts(base, fields ?? [], texts) : parseEdit(json));

  function isEdited(): boolean {
    try {
      return !isSameJson(current(), asked);
    } catch {
      return true;
    }
  }

  function approval(): Json {
    if (!isEdited()) return { approve: true };
    checkEdit(current(), schema);
    return { approve: true, input: current() };
  }

  function switchView(): void {
    try {
      onDraft({ base: current(), texts: {}, json: json === undefined ? prettyJson(current()) : undefined });
      setProblem(undefined);
    } catch (error) {
      setProblem((error as Error).message);
    }
  }

  const deny = (): void => send((): Json => (reason.trim() ? { approve: false, reason } : { approve: false }));
  return (
    <>
      {fields && json === undefined ? (
        <ArgumentsForm
          fields={fields}
          texts={texts}
          original={fieldsOf(asked, schema)}
          onChange={(changed) => onDraft({ texts: changed })}
        />
      ) : (
        <textarea
          className="field code"
          aria-label={t("Arguments, as JSON")}
          spellCheck={false}
          value={json}
          onChange={({ target }) => onDraft({ json: target.value })}
        />
      )}
      <form className="row" onSubmit={onSubmit(() => reason.trim() && deny())}>
        <button type="button" className="primary approve" {...guard} onClick={() => send(approval)}>
          {isEdited() ? t("Approve with changes") : t("Approve")}
        </button>
        <TextBox
          className="field"
          aria-label={t("Reason for denying")}
          placeholder={t("Reason for denying")}
          value={reason}
          onChange={({ target }) => onDraft({ text: target.value })}
        />
        <button type="button" className="button" {...guard} onClick={deny}>
          {t("Deny")}
        </button>
        <span className="row">
          <button type="button" className="more" aria-pressed={json !== undefined} onClick={switchView}>
            JSON
          </button>
          <button
            type="button"
            className="more"
            disabled={!isEdited()}
            onClick={() => onDraft({ base: asked, texts: {}, json: undefined })}
          >
            {t("Undo edits")}
          </button>
        </span>
      </form>
      <Problem>{problem}</Problem>
    </>
  );
}

export function InputForm(props: FormProps): ReactNode {
  const { ask, send, guard } = props;
  const { choices } = ask.question;
  if (!choices) return <TextForm {...props} label={t("Your answer")} action={t("Reply")} answerOf={(text) => text} />;
  return (
    <div className="row">
      {choices.map((choice) => (
        <button key={choice} type="button" className="button" {...guard} onClick={() => send(() => choice)}>
          {choice}
        </button>
      ))}
    </div>
  );
}

export function OutcomeForm(props: FormProps): ReactNode {
  const { ask, send, guard } = props;
  return (
    <>
      <Arguments ask={ask} />
      <TextForm
        {...props}
        label={t("If it did, what was the result?")}
        action={t("It happened")}
        answerOf={(result) => ({ action: "result", result })}
      />
      <div className="row">
        <button type="button" className="button" {...guard} onClick={() => send(() => ({ action: "retry" }))}>
          {t("It did not: run it again")}
        </button>
        <button type="button" className="button" {...guard} onClick={() => send(() => ({ action: "fail" }))}>
          {t("Tell the model it failed")}
        </button>
      </div>
    </>
  );
}

function TextForm(props: FormProps & { label: string; action: string; answerOf(text: string): Json }): ReactNode {
  const { draft, onDraft, send, guard, label, action, answerOf } = props;
  const { text = "" } = draft;
  return (
    <form className="row" onSubmit={onSubmit(() => text.trim() && send(() => answerOf(text)))}>
      <TextBox
        className="field"
        aria-label={label}
        placeholder={label}
        value={text}
        onChange={({ target }) => onDraft({ text: target.value })}
      />
      <button type="submit" className="primary" {...guard} disabled={!text.trim()}>
        {action}
      </button>
    </form>
  );
}
