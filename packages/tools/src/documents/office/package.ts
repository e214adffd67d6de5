import { posix } from "node:path";
import { type UnzipFileInfo, unzipSync } from "fflate";
import { damaged, maxUnpackedBytes, tooLarge } from "../limits.js";
import { type Element, readXml } from "./xml.js";

/** A Word, Excel or PowerPoint file. Its parts are found by their relationships, because writers name them freely. */
export interface Package {
  /** By `partKey`. */
  parts: Map<string, Uint8Array>;
}

export interface Relationship {
  id: string;
  /** The last word of its type, such as `styles`. */
  type: string;
  /** The key of the part, or the address of something outside the file. */
  target: string;
}

export function openPackage(bytes: Uint8Array): Package {
  const entries = Object.entries(unzip(bytes, /\.(xml|rels)$/i));
  return { parts: new Map(entries.map(([name, part]) => [partKey(name), part])) };
}

/** The entries with matching names. Their sizes are added up first, so that a refusal unpacks nothing. */
export function unzip(bytes: Uint8Array, wanted = /./): Record<string, Uint8Array> {
  let size = 0;
  const measure = ({ name, originalSize }: UnzipFileInfo): boolean => {
    if (wanted.test(name)) size += originalSize;
    return false;
  };
  try {
    unzipSync(bytes, { filter: measure });
    if (size <= maxUnpackedBytes) return unzipSync(bytes, { filter: ({ name }: UnzipFileInfo) => wanted.test(name) });
  } catch (error) {
    throw damaged(error);
  }
  throw tooLarge("unpacks to over 200 MB");
}

/** Office ignores the case of a part's name, and the direction of its slashes. */
export function partKey(name: string): string {
  const plain = name.replace(/%20/g, " ").replaceAll("\\", "/");
  return posix.join("/", plain).toLowerCase();
}

/** The relationships of a part, or with `/`, of the file. */
export async function relationships(file: Package, key: string): Promise<Relationship[]> {
  const { dir, base } = posix.parse(key);
  const list = await readXml(file.parts.get(posix.join(dir, "_rels", `${base}.rels`)));
  return list.children.map(({ attributes: { Id = "", Type = "", Target = "", TargetMode } }) => {
    const inside = partKey(/^[/\\]/.test(Target) ? Target : `${dir}/${Target}`);
    return { id: Id, type: posix.basename(Type), target: TargetMode === "External" ? Target : inside };
  });
}

export function targetOf(related: Relationship[], type: string): string {
  return related.find((relationship) => relationship.type === type)?.target ?? "";
}

export function targetsById(related: Relationship[]): Map<string | undefined, string> {
  return new Map(related.map(({ id, target }) => [id, target]));
}

/** The part that holds the document, the workbook or the presentation. */
export async function mainPart(file: Package): Promise<string> {
  return targetOf(await relationships(file, "/"), "officeDocument");
}

export function readPart(file: Package, key: string): Promise<Element> {
  return readXml(file.parts.get(key));
}
