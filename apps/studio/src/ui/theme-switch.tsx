import { Monitor, Moon, Sun } from "lucide-react";
import { type ReactNode, useState } from "react";
import { t } from "../language/index.js";
import { recall, remember } from "../storage.js";

const THEMES = [
  { name: "system", label: t("Follow the system's theme"), Icon: Monitor },
  { name: "light", label: t("Light theme"), Icon: Sun },
  { name: "dark", label: t("Dark theme"), Icon: Moon },
];

export function restoreTheme(): void {
  document.documentElement.dataset.theme = recall("localStorage", "theme") ?? "system";
}

export function ThemeSwitch(): ReactNode {
  const [theme, setTheme] = useState(document.documentElement.dataset.theme);
  function choose(name: string): void {
    document.documentElement.dataset.theme = name;
    remember("localStorage", "theme", name);
    setTheme(name);
  }
  return (
    <div className="segments">
      {THEMES.map(({ name, label, Icon }) => (
        <button key={name} type="button" aria-label={label} aria-pressed={name === theme} onClick={() => choose(name)}>
          <Icon />
        </button>
      ))}
    </div>
  );
}
