// Shared by Kangae's own packages. Studio runs these in a browser, so nothing here may import from Node.
export { errorInfo } from "./errors.js";
export { isObject } from "./values/object.js";
export { clip, clipMiddle, oneLine, sliceWhole } from "./values/text.js";
