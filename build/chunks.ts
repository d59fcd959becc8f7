// Splits a program into CommonJS chunks, which load faster than ES modules do, and can be loaded without waiting.
import { build, type BuildOptions, transform } from "esbuild";
import { plainLoops } from "./loops/plugin.js";
import { BUNDLING } from "./bundling.js";
import { restoreConstants } from "./constants.js";
import { assignSpreads } from "./spreads.js";

const CHUNK_IMPORT = /^import (?:\{([^}]*)\} from )?("\.\/[^"]+");$/gm;
/** How the stand-ins of lazy.ts ask for a chunk. */
const IMMEDIATE_IMPORT = /requireNow\(import\(("[^"]+")\)\)/g;

const EXPORTS = /^export \{([^}]*)\};$/m;

function asAssignment(_: string, list: string): string {
  return `module.exports = {${list.replace(/([\w$]+) as ([\w$]+)/g, "$2: $1")}, __esModule: true};`;
}

/**
 * esbuild splits only ES modules. Its own conversion would read each imported name from an object at every use, so the
 * imports become constants first. Not every chunk has either kind, so `buildChunks` checks that none was missed.
 */
async function toCommonJs(module: string): Promise<string> {
  const requiring = (await restoreConstants(assignSpreads(module)))
    .replace(CHUNK_IMPORT, (_, names = "", path) => `const {${names.replaceAll(" as ", ": ")}} = require(${path});`)
    .replace(IMMEDIATE_IMPORT, "require($1)");
  const { code } = await transform(requiring.replace(EXPORTS, asAssignment), {
    format: "cjs",
    minifySyntax: true,
    minifyWhitespace: true,
    supported: { "dynamic-import": false },
  });
  return `"use strict";${code}`;
}

export interface Chunks {
  readonly chunks: readonly { readonly path: string; readonly code: string }[];
  readonly inputs: readonly string[];
}

export async function buildChunks(options: BuildOptions): Promise<Chunks> {
  const { outputFiles, metafile } = await build({
    ...BUNDLING,
    ...options,
    plugins: [...BUNDLING.plugins, ...(options.plugins ?? []), plainLoops],
    splitting: true,
    metafile: true,
    write: false,
  });
  const chunks = await Promise.all(outputFiles.map(async ({ path, text }) => ({ path, code: await toCommonJs(text) })));
  for (const { path, code } of chunks) {
    const missed = /\b(?:import_chunk|requireNow\().{0,80}/.exec(code);
    if (missed) throw new Error(`build/chunks.ts is out of date: it left ${missed[0]} in ${path}`);
  }
  return { chunks, inputs: Object.keys(metafile.inputs) };
}
