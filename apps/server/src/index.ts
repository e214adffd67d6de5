export { createHandler, type Handler, type HandlerOptions } from "./handler.js";
export type { Identity } from "./identity.js";
export { type RunningServer, startServer } from "./server.js";
export type { ServerOptions, WorkerOptions } from "./settings.js";
export { runUntilSignal } from "./signals.js";
export { startWorker } from "./worker.js";
