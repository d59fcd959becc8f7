// Most of a run passes before V8 has optimized it. Until then each step of an iterator and each callback is a call, and
// they are also what takes the optimizer longest. The types tell which values are arrays, so the build indexes those.
import { resolve } from "node:path";
import type { Plugin } from "esbuild";
import ts from "typescript";
import { withLoops } from "./rewrite.js";

function loadProgram(): ts.Program {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, resolve("."));
  return ts.createProgram(fileNames, options);
}

let program: ts.Program | undefined;
/** Each bundle asks for most of the files. */
const rewritten = new Map<ts.SourceFile, string>();

export const plainLoops: Plugin = {
  name: "plain-loops",
  setup(build) {
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      program ??= loadProgram();
      const file = path.startsWith(resolve("src")) ? program.getSourceFile(path) : undefined;
      if (!file) return undefined;
      const contents = rewritten.get(file) ?? withLoops(file, program.getTypeChecker());
      rewritten.set(file, contents);
      return { contents, loader: "ts" };
    });
  },
};
