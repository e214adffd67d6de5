import type { ReactNode } from "react";

interface Props {
  label: string;
  value: string;
  /** What the empty value is called, if there is one. */
  unset?: string;
  among: readonly string[];
  nameOf?(value: string): string;
  onPick(value: string): void;
}

export function Picker({ label, value, unset, among, nameOf = String, onPick }: Props): ReactNode {
  // A value that is not on the list is still what will be sent, so it is shown.
  const options = [...new Set([...among, value])].filter(Boolean);
  return (
    <label className="picker">
      <span className="wide-only">{label}</span>
      <select aria-label={label} value={value} onChange={({ target }) => onPick(target.value)}>
        {unset && <option value="">{unset}</option>}
        {options.map((option) => (
          <option key={option} value={option}>
            {nameOf(option)}
          </option>
        ))}
      </select>
    </label>
  );
}
