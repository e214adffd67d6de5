import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { kangaeError } from "@kangae/core";
import { tensorBytes } from "../import/gguf.js";
import { importModel } from "../import/import-model.js";
import { descriptionFiles, readDescription } from "../import/llama.js";
import { type Quantisation, quantisationNamed } from "../import/quantise.js";
import { chooseGguf, isSplitGguf, weightFiles } from "./choose.js";
import { createOnce, requireSpace, sizeOf } from "./disk.js";
import { download } from "./download.js";
import { describeFile, listRepository, type RemoteFile, type Repository } from "./hub.js";
import type { FileSettings } from "./options.js";
import { formatBytes } from "./report.js";

export interface HubName {
  repository: string;
  /** A GGUF file's name or its quantisation. */
  variant?: string;
}

/** `OWNER/NAME`, or `OWNER/NAME:VARIANT`. */
export function parseHubName(id: string): HubName | undefined {
  const [, repository, variant] = id.match(/^(\w[\w.-]*\/\w[\w.-]*)(?::(\w[\w./-]*))?$/) ?? [];
  return repository && !/\.gguf$/i.test(repository) ? { repository, variant } : undefined;
}

/** Follows from the name alone, so that a cached model needs no network. */
export function cachePath({ repository, variant }: HubName, modelsDir: string): string {
  const suffix = variant ? `@${encodeURIComponent(variant.replace(/\.gguf$/i, ""))}` : "";
  return join(modelsDir, `${repository}${suffix}.gguf`);
}

export async function fromHub(name: HubName, settings: FileSettings): Promise<string> {
  const target = cachePath(name, settings.modelsDir);
  if ((await sizeOf(target)) > 0) return target;

  const repository = await listRepository(name.repository, settings);
  const hasGguf = repository.files.some((file) => /\.gguf$/i.test(file));
  const quantisation = hasGguf ? undefined : quantisationNamed(name.variant ?? "");
  const gguf = quantisation ? undefined : chooseGguf(repository.name, repository.files, name.variant);
  await createOnce(target, settings, async (locked) => {
    const downloads = `${target}.download`;
    const folder = await folderForRevision(downloads, repository.revision);
    if (gguf) await fetchGguf(repository, gguf, folder, target, locked);
    else await fetchAndImport(repository, quantisation, folder, target, locked);
    await rm(downloads, { recursive: true, force: true });
  });
  return target;
}

/** Part of another revision cannot be resumed, and would only take up space. */
async function folderForRevision(downloads: string, revision: string): Promise<string> {
  const name = revision.replace(/\W/g, "_");
  await mkdir(join(downloads, name), { recursive: true });
  for (const other of await readdir(downloads)) {
    if (other !== name) await rm(join(downloads, other), { recursive: true, force: true });
  }
  return join(downloads, name);
}

async function fetchGguf(
  repository: Repository,
  name: string,
  folder: string,
  target: string,
  settings: FileSettings,
): Promise<void> {
  if (isSplitGguf(name)) {
    throw kangaeError(
      "unsupported_model",
      `${name} is split into several files. Download them into one folder and name that folder.`,
    );
  }
  const file = await describeFile(repository, name, settings);
  await requireSpace(dirname(target), await bytesMissing([file], folder));
  settings.onNotice(`Downloading ${repository.name} (${formatBytes(file.size)}) to ${settings.modelsDir}, once.`);
  await downloadAll(repository, [file], folder, settings);
  await rename(partPath(file, folder), target);
}

async function fetchAndImport(
  repository: Repository,
  quantisation: Quantisation | undefined,
  folder: string,
  target: string,
  settings: FileSettings,
): Promise<void> {
  const weightNames = weightFiles(repository.name, repository.files);

  // The small files come first, so that a model we cannot import is refused before gigabytes are fetched.
  for (const name of descriptionFiles.filter((name) => repository.files.includes(name))) {
    await download(await describeFile(repository, name, settings), join(folder, name), () => {}, settings);
  }
  const description = await readDescription(repository.name, folder, quantisation);

  const weights = await Promise.all(weightNames.map((name) => describeFile(repository, name, settings)));
  const size = totalSize(weights);
  const imported = description.tensors.reduce((sum, tensor) => sum + tensorBytes(tensor), 0);
  await requireSpace(dirname(target), (await bytesMissing(weights, folder)) + imported);
  settings.onNotice(
    `Downloading ${repository.name} (${formatBytes(size)}) to ${settings.modelsDir}, once. ` +
      `It takes about ${formatBytes(imported)} after import.`,
  );
  await downloadAll(repository, weights, folder, settings);
  const paths = weights.map((file) => partPath(file, folder));
  await importModel(description, paths, target, settings);
}

async function downloadAll(
  repository: Repository,
  files: readonly RemoteFile[],
  folder: string,
  settings: FileSettings,
): Promise<void> {
  const total = totalSize(files);
  for (const [index, file] of files.entries()) {
    const earlier = totalSize(files.slice(0, index));
    const report = (bytes: number): void =>
      settings.onProgress({ stage: "download", model: repository.name, done: earlier + bytes, total });
    await download(file, partPath(file, folder), report, settings);
  }
}

function partPath(file: RemoteFile, folder: string): string {
  return join(folder, `${basename(file.name)}.part`);
}

function totalSize(files: readonly RemoteFile[]): number {
  return files.reduce((sum, file) => sum + file.size, 0);
}

async function bytesMissing(files: readonly RemoteFile[], folder: string): Promise<number> {
  const present = await Promise.all(files.map((file) => sizeOf(partPath(file, folder))));
  return totalSize(files) - present.reduce((sum, size) => sum + size, 0);
}
