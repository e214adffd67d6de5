import { isAbsolute } from "node:path";

// Node takes nearly three times as long to load the source's many small modules as to load them joined.
export default {
  input: { index: "src/index.ts", helpers: "src/helpers.ts", "provider/index": "src/provider/index.ts" },
  platform: "node",
  external: (id) => !id.startsWith(".") && !isAbsolute(id),
  output: { dir: "dist", chunkFileNames: "shared.js" },
};
