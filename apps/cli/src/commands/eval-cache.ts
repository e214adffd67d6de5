import { join } from "node:path";
import { homeDir } from "@kangae/config";
import type { Model } from "@kangae/core";
import { replyCache } from "@kangae/eval";
import { count } from "../view/text.js";
import { SERVER_VARIABLES } from "./eval-candidates.js";

export function openCache(): { wrapModel(model: Model, settings: unknown): Model; summary(): string } {
  const dir = join(homeDir(), "replies");
  const { wrap, counts } = replyCache(dir);
  return {
    wrapModel(model: Model, settings: unknown): Model {
      const own = SERVER_VARIABLES.filter((name) => name.startsWith(model.provider.toUpperCase()));
      return wrap(model, [settings, own.map((name) => process.env[name])]);
    },
    summary(): string {
      const { cached, live, unsaved } = counts;
      const sentences = [
        `${cached} of ${count(cached + live, "model call")} came from the cache at ${dir}.`,
        cached > 0 && "Their tokens and cost are counted, but not the time that they first took.",
        unsaved > 0 && `${unsaved} could not be written there.`,
      ];
      return sentences.filter(Boolean).join(" ");
    },
  };
}
