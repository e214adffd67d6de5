import { resolve, sep } from "node:path";
import { type ActionTool, checkOptions, kangaeError, option, type Tool, type ToolContext } from "@kangae/core";
import { excludedFolders, existingFolder } from "../shared/folder.js";
import { argumentsSchema } from "../shared/options.js";
import { warnOnce } from "../shared/warnings.js";
import type { Area } from "./area.js";
import { fill } from "./office.js";
import { listFolder, readRange } from "./reading.js";
import { findFiles, grepFiles } from "./searching.js";
import { edit, writeWhole } from "./writing.js";

export interface FilesOptions {
  /** The folder that the tools work in, and cannot leave. */
  root: string;
  /** Leaves out `write_file`, `edit_file` and `fill_cells`. */
  readOnly?: boolean;
  /** Lets the tools use files such as `.env` and private keys. */
  showSecrets?: boolean;
  /** Folders that the tools neither show nor open, even with `showSecrets`. */
  exclude?: readonly string[];
  /** Told once about each part of a document that was not read. */
  onWarning?(message: string): void;
}

const text = { type: "string" };
const filled = { type: "string", minLength: 1 };
const pattern = { ...filled, maxLength: 1000 };
const place = { ...text, maxLength: 300, description: "A sheet, page or heading, as a search result names it." };
const addresses = { type: "boolean", description: "Show each cell of a workbook under its address." };
const line = { type: "integer", minimum: 1 };
const cells = {
  type: "array",
  minItems: 1,
  maxItems: 10_000,
  items: argumentsSchema({
    at: { ...filled, description: "A cell, such as B7." },
    values: {
      type: "array",
      minItems: 1,
      maxItems: 1000,
      items: text,
      description: "For it and the cells to its right.",
    },
  }),
};

const systemErrors = new Map(
  Object.entries({
    ENOENT: "No such file or folder. Use list_files or find_files to see what exists.",
    ENOTDIR: "A part of the path is a file, not a folder.",
    EACCES: "Permission denied. Use another file.",
    EPERM: "Permission denied. Use another file.",
    EBUSY: "Another program has the file open. Ask the user to close it.",
    ELOOP: "The path is a loop of links.",
  }),
);

/** Tools to read, list, find, search, write and edit text files and documents inside `root`. */
export function files(options: FilesOptions): Tool[] {
  checkOptions("files", options, {
    root: option.required(option.text),
    readOnly: option.boolean,
    showSecrets: option.boolean,
    exclude: option.texts,
    onWarning: option.function,
  });
  const root = existingFolder(options.root, "the root of the file tools");
  const excluded = excludedFolders(options.exclude, root);
  const showSecrets = options.showSecrets === true;
  const area: Area = { root, excluded, givenRoot: resolve(options.root), showSecrets, warn: warnOnce(options) };
  const reading: Tool[] = [
    {
      name: "read_file",
      description:
        "Read a text, Excel, Word, PowerPoint or PDF file, or a part of it. ~~Text like this~~ is struck out.",
      input: argumentsSchema({ path: text }, { place, start_line: line, end_line: line, addresses }),
      effect: "read",
      execute: within(area, readRange),
    },
    {
      name: "list_files",
      description: "List a folder. Omit path for the top folder.",
      input: argumentsSchema({}, { path: text }),
      effect: "read",
      execute: within(area, listFolder),
    },
    {
      name: "find_files",
      description: "Find files by a name pattern, such as *.md or src/**/*.ts.",
      input: argumentsSchema({ pattern }),
      effect: "read",
      execute: within(area, findFiles),
    },
    {
      name: "grep_files",
      description: "Find the lines that match a regular expression, ignoring case. path and glob narrow the files.",
      input: argumentsSchema({ pattern }, { path: text, glob: { ...text, maxLength: 1000 } }),
      effect: "read",
      execute: within(area, grepFiles),
    },
  ];
  const writing: Tool[] = [
    {
      name: "write_file",
      description:
        "Create a file, or replace all of one. For .xlsx or .docx give Markdown, in which each # heading starts a sheet.",
      input: argumentsSchema({ path: filled, content: text }),
      effect: "idempotent",
      needsApproval: true,
      execute: within(area, writeWhole),
    },
    {
      name: "edit_file",
      description: "Replace old_text with new_text in a file. old_text must occur once, unless all is true.",
      input: argumentsSchema({ path: filled, old_text: filled, new_text: text }, { all: { type: "boolean" } }),
      effect: "write",
      needsApproval: true,
      execute: within(area, edit),
    },
    {
      name: "fill_cells",
      description: "Fill cells of an existing .xlsx workbook, keeping its layout. save_as fills a copy of a template.",
      input: argumentsSchema({ path: filled, cells }, { sheet: text, save_as: text }),
      effect: "write",
      needsApproval: true,
      execute: within(area, fill),
    },
  ];
  return options.readOnly ? reading : [...reading, ...writing];
}

/** Runs an operation in the area, and rewords the system's errors for a model. */
function within<Input>(
  area: Area,
  operation: (area: Area, input: Input, signal: AbortSignal, cite: ToolContext["cite"]) => Promise<string>,
): ActionTool<Input>["execute"] {
  return (input: Input, { signal, cite }: ToolContext): Promise<string> =>
    operation(area, input, signal, cite).catch((error: NodeJS.ErrnoException) => {
      // Writes are atomic, so one that fails has changed nothing.
      if (!error.syscall) throw Object.assign(error, { uncertain: false });
      const message = systemErrors.get(error.code ?? "") ?? error.message.replaceAll(area.root + sep, "");
      throw Object.assign(kangaeError("file_error", message, error), { uncertain: false });
    });
}
