export { createUiWriter, type UiChunk } from "./chunks.js";
export { type UiMessage, uiMessages } from "./messages.js";
