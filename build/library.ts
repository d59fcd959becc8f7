// Builds the library twice: as one module, for bundlers and browsers, and in parts that Node loads when they are used.
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build, type Plugin, transform } from "esbuild";
import { plainLoops } from "./loops/plugin.js";
import { BUNDLING } from "./bundling.js";
import { buildChunks } from "./chunks.js";
import { restoreConstants } from "./constants.js";
import { asJavaScript, loadLazily, standIns } from "./lazy.js";
import { libraryParsers } from "./parsers.js";
import { assignSpreads } from "./spreads.js";

const FOLDER = "dist/node";

/** An export belongs to the first part that matches its module. */
const PARTS = Object.entries({
  syntax: /^\.\/(?:base|sql)\/|\/analyzer\/parse\./,
  format: /^\.\/format\//,
  diff: /^\.\/diff\//,
  migrate: /^\.\/migrate\//,
  execution: /\/(?:exec|optimize|explain|warehouse)[./]/,
  pig: /\/pig[./]/,
  analysis: /./,
});

/** What a part needs only for some inputs. */
const ON_DEMAND = [
  "src/analyzer/pig.ts",
  "src/pig/script/reader.ts",
  "src/hosts/read-host.ts",
  "src/navigate/hover.ts",
  "src/navigate/references.ts",
  "src/navigate/rename/rename.ts",
];

interface Part {
  readonly names: string[];
  source: string;
}

function partsOfIndex(): Map<string, Part> {
  const parts = new Map<string, Part>();
  for (const [, list, path] of asJavaScript("src/index.ts").matchAll(/^import \{([^}]*)\} from "([^"]+)";$/gm)) {
    const [name] = PARTS.find(([, pattern]) => pattern.test(path)) ?? ["analysis"];
    const part = parts.get(name) ?? { names: [], source: "" };
    part.names.push(...(list.match(/\w+/g) ?? []));
    part.source += `export {${list}} from "${path}";\n`;
    parts.set(name, part);
  }
  return parts;
}

async function buildForNode(): Promise<void> {
  const parts = partsOfIndex();
  const partEntries: Plugin = {
    name: "parts",
    setup(build) {
      build.onResolve({ filter: /^part:/ }, ({ path }) => ({ path: path.slice("part:".length), namespace: "part" }));
      build.onLoad({ filter: /./, namespace: "part" }, ({ path }) => ({
        contents: parts.get(path)?.source,
        resolveDir: resolve("src"),
      }));
    },
  };
  const { chunks } = await buildChunks({
    entryPoints: [...parts.keys()].map((name) => ({ in: `part:${name}`, out: name })),
    plugins: [partEntries, libraryParsers(".."), loadLazily(ON_DEMAND)],
    platform: "browser",
    outdir: FOLDER,
    outExtension: { ".js": ".cjs" },
  });
  mkdirSync(FOLDER, { recursive: true });
  for (const { path, code } of chunks) writeFileSync(path, code);
  const exports = [...parts].map(([name, { names }]) => standIns(names, `require("./${name}.cjs")`, `${name}Part`));
  const prelude = 'import { createRequire } from "node:module";\nconst require = createRequire(import.meta.url);\n';
  writeFileSync(`${FOLDER}/index.js`, prelude + exports.join(""));
}

/** Returns the input files. */
export async function buildLibrary(): Promise<string[]> {
  const { outputFiles, metafile } = await build({
    ...BUNDLING,
    plugins: [...BUNDLING.plugins, libraryParsers("."), plainLoops],
    entryPoints: ["src/index.ts"],
    outdir: "dist",
    platform: "browser",
    write: false,
  });
  const bundle = assignSpreads(outputFiles[0].text);
  if (bundle === outputFiles[0].text) throw new Error("build/spreads.ts is out of date: it found no spread");
  const { code } = await transform(await restoreConstants(bundle), { minifyWhitespace: true });
  await buildForNode();
  writeFileSync("dist/index.js", code);
  return Object.keys(metafile.inputs);
}
