export { readReplyText } from "../model/text-calls/read.js";
export { quoteInexactNumbers, replaceValuesAt } from "../values/json-text.js";
export { type ProviderFailure, providerError, streamInterrupted, unreachable } from "./classify.js";
export { memoise, portableContent, portableToolName } from "./content.js";
export { type Endpoint, type HttpModelOptions, modelFacts, resolveEndpoint } from "./endpoint.js";
export { readEvents } from "./events.js";
export { leanFetch } from "./fetch.js";
export { negotiator, type Offer, unsupported } from "./negotiate.js";
export { portableToolSchema, strictSchema, withSchemaInWords } from "./schema.js";
