import type { FilePart, ImagePart } from "@kangae/core";
import { Paperclip, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { t } from "../language/index.js";

const MAX_MEGABYTES = 10;
const IMAGE = /^image\/(png|jpeg|gif|webp)$/;

export async function partOf(file: File): Promise<FilePart | ImagePart> {
  const { name, size, type } = file;
  if (size > MAX_MEGABYTES * 1024 * 1024) {
    throw new Error(t("{name} is over the limit of {n} MB.", { name, n: MAX_MEGABYTES }));
  }
  const url = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error(t("{name} cannot be read. Attach it again.", { name })));
    reader.readAsDataURL(file);
  });
  const [, data = ""] = url.split(",");
  return IMAGE.test(type) ? { type: "image", mediaType: type, data } : { type: "file", name, data };
}

export function AttachButton({ onAttach }: { onAttach(files: File[]): void }): ReactNode {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className="icon" aria-label={t("Attach files")} onClick={() => chooser.current?.click()}>
        <Paperclip />
      </button>
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          onAttach([...(target.files ?? [])]);
          // Choosing the same file again would otherwise be no change.
          target.value = "";
        }}
      />
    </>
  );
}

export function FileNames({ names = [], onRemove }: { names?: string[]; onRemove?(name: string): void }): ReactNode {
  if (names.length === 0) return null;
  return (
    <ul className="row files" aria-label={t("Attached files")}>
      {[...new Set(names)].map((name) => (
        <li key={name} className="badge muted">
          <Paperclip />
          <span>{name}</span>
          {onRemove && (
            <button type="button" aria-label={t("Remove {name}", { name })} onClick={() => onRemove(name)}>
              <X />
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}
