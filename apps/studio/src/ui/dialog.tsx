import { X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { t } from "../language/index.js";

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ReactNode;
}): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <button type="button" className="icon" aria-label={t("Close")} onClick={() => dialog.current?.close()}>
          <X />
        </button>
      </header>
      {children}
    </dialog>
  );
}
