import { type ReactNode, useId } from "react";
import { t } from "../language/index.js";
import type { Field } from "./fields.js";

interface Props {
  fields: readonly Field[];
  texts?: Record<string, string>;
  /** What the agent asked for, to show beside each field that differs from it. */
  original?: readonly Field[];
  onChange?(texts: Record<string, string>): void;
}

/** Never folded: all of what is approved is on the page. Without `onChange` it is only for reading. */
export function ArgumentsForm({ fields, texts = {}, original = fields, onChange }: Props): ReactNode {
  const formId = useId();
  const asked = new Map(original.map(({ id, text }) => [id, text]));
  if (fields.length === 0) return <p className="muted">{t("No arguments")}</p>;
  return (
    <div className="arguments">
      {fields.map(({ id, label, kind, text, choices, description, isAbsent }, index) => {
        const value = texts[id] ?? text;
        const was = asked.get(id) ?? "";
        const shared = {
          id: `${formId}${index}`,
          className: kind === "json" ? "field code" : "field",
          value,
          disabled: !onChange,
          onChange: ({ target }: { target: { value: string } }): void => onChange?.({ ...texts, [id]: target.value }),
        };
        const placeholder = isAbsent ? t("Not set") : undefined;
        return (
          <div key={id} data-changed={value !== was}>
            <label htmlFor={shared.id}>{label}</label>
            {choices ? (
              <select {...shared}>
                {choices.map((choice) => (
                  <option key={choice} value={choice}>
                    {choice || placeholder}
                  </option>
                ))}
              </select>
            ) : (
              <textarea {...shared} rows={1} spellCheck={false} placeholder={placeholder} />
            )}
            <span className="was" title={was}>
              {value !== was && t("was {value}", { value: was || t("Not set") })}
            </span>
            {description && <small>{description}</small>}
          </div>
        );
      })}
    </div>
  );
}
