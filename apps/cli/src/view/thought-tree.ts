import type { Json } from "@kangae/core";
import { safeLine } from "./text.js";

interface TreeNode {
  id: Json;
  parent: Json;
  text: string;
  score?: Json;
  rank?: Json;
}

/**
 * Collects a search's `node` notes, and draws them as a tree when its `path` note arrives. Until then each node that is
 * kept gets a line, so a long search shows progress. Returns nothing for any other note.
 */
export function createTreeWriter(): (note: { name: string; path: string; data: Json }) => string[] | undefined {
  const trees = new Map<string, Map<Json, TreeNode>>();
  return ({ name, path, data }) => {
    const fields = Object(data);
    const nodes = trees.get(path) ?? new Map<Json, TreeNode>();
    if (name === "node" && typeof fields.text === "string" && "id" in fields && "parent" in fields) {
      trees.set(path, nodes.set(fields.id, fields));
      return fields.parent === null || fields.rank === null ? [] : [`Kept: ${label(fields)}`];
    }
    if (name !== "path" || !Array.isArray(fields.ids) || nodes.size === 0) return undefined;
    trees.delete(path);
    const all = [...nodes.values()];
    const roots = all.filter(({ parent }) => !nodes.has(parent));
    const marked = fields.solved === false ? "no solution; * the best path" : "* the winning path";
    return [`Tree (${marked}, x dropped):`, ...roots.flatMap((root) => draw(root, all, fields.ids))];
  };
}

function draw(node: TreeNode, all: readonly TreeNode[], winners: readonly Json[]): string[] {
  const children = all.filter(({ parent }) => parent === node.id);
  const mark = winners.includes(node.id) ? "* " : node.rank === null ? "x " : "";
  const branches = children.flatMap((child, index) => {
    const [first, rest] = index === children.length - 1 ? ["└─ ", "   "] : ["├─ ", "│  "];
    return draw(child, all, winners).map((line, row) => (row === 0 ? first : rest) + line);
  });
  return [mark + label(node), ...branches];
}

function label({ text, score }: TreeNode): string {
  return safeLine(text, 120) + (typeof score === "number" ? ` (${Number(score.toFixed(2))})` : "");
}
