import { existsSync, readdirSync, realpathSync, statSync, type Dirent, type Stats } from "node:fs";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import { seenBefore } from "../../base/collections.js";
import { HOST_EXTENSIONS, isDbtProject } from "../../hosts/detect.js";
import { errorCode, FileError, fileError } from "../errors.js";
import { OutsideError, realPathOf, refuseLinkOut, Repository } from "./repository.js";
import { isVendored, withoutInstalled } from "./skipped-folders.js";
import { startOf } from "./sniff.js";

const SCRIPT_EXTENSIONS = ["sql", "hql", "q", "ddl", "pig"];
const LISTING_NAME = /\.(?:txt|csv|tsv|json|jsonl|out|log|desc)$/i;
const SNIFFED_BYTES = 1 << 16;
const GLOB_SYNTAX = /[*?[{]/;

export interface FoundFile {
  readonly path: string;
  /** The folder argument that it was found in, or `.` for a glob. Absent for a file that was named. */
  readonly root?: string;
  /** What the paths that the file names must stay inside. */
  readonly repository: Repository;
  /** Where it leads, if that has been looked up. */
  readonly realPath?: string;
}

type OnError = (error: FileError) => void;
type Glob = (pattern: string, folder: string | undefined, repository: Repository, onError: OnError) => Matches;

interface Matches {
  readonly paths: string[];
  /** Where the searched folder really is, if the search met no link, so that each file really lies below it. */
  readonly plainRoot: string | undefined;
}

/** What a search of a folder finds besides scripts: the files that may run SQL, or listings of a catalog. */
export type Search = "scripts" | "hosts" | "schemas";

/** What the path names, if anything. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === "ENOTDIR" || errorCode(error) === "EINVAL") return undefined;
    throw fileError(path, error);
  }
}

export function isScriptName(path: string): boolean {
  return SCRIPT_EXTENSIONS.includes(extname(path).slice(1).toLowerCase());
}

/**
 * The glob library passes over unreadable folders and broken links, and a result must not look complete when it is
 * not.
 */
function listFolder(folder: string, repository: Repository, onError: OnError, onLink: () => void): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      if (!entry.isSymbolicLink()) return entry;
      onLink();
      const path = relative(".", join(folder, entry.name));
      if (!existsSync(path)) return Object.assign(entry, { isFile: () => true });
      if (entry.name.startsWith(".") || entry.name === "node_modules" || repository.contains(path)) return entry;
      // A link to a file is refused only if the search matches it.
      if (!statSync(path).isDirectory()) return Object.assign(entry, { isFile: () => true });
      onError(new OutsideError(path));
      return [];
    });
  } catch (error) {
    if (errorCode(error) !== "ENOENT") onError(fileError(relative(".", folder), error));
    return [];
  }
}

/** The search of a folder skips what is installed or built there. A pattern that the user typed says itself what it wants. */
async function globber(): Promise<Glob> {
  const { globSync } = await import("tinyglobby");
  return (pattern, folder, repository, onError) => {
    const root = folder && realpathSync.native(folder);
    const listed = new Set<string>();
    let plainRoot = root;
    const onLink = (): void => (plainRoot = undefined);
    const list = (path: string): Dirent[] => {
      if (root === undefined) return listFolder(path, repository, onError, onLink);
      // A link back into the searched folder would give its files second names.
      if (seenBefore(listed, resolve(path))) return [];
      return withoutInstalled(listFolder(path, repository, onError, onLink), resolve(path) === root);
    };
    const paths = globSync(pattern, {
      cwd: root,
      dot: root !== undefined,
      expandDirectories: false,
      ignore: root !== undefined || pattern.includes("node_modules") ? [] : ["**/node_modules/**"],
      fs: { readdirSync: list as unknown as typeof readdirSync },
    }).sort();
    return { paths, plainRoot };
  };
}

/** Makes a function that lists every file of a repository, from its root or from a folder in it. */
export async function repositoryLister(): Promise<(repository: Repository, folder?: string) => string[]> {
  const glob = await globber();
  return (repository, folder = repository.root) => glob("**", folder, repository, () => undefined).paths;
}

/** By its name alone. One without an extension must also start with `#!`. */
function hasHostName(path: string): boolean {
  const extension = extname(path).slice(1).toLowerCase();
  return !isVendored(path) && (extension === "" || HOST_EXTENSIONS.includes(extension) || isDbtProject(path));
}

function mayBeHost(path: string, folder: string): boolean {
  return hasHostName(path) && (extname(path) !== "" || startOf(join(folder, path), 2) === "#!");
}

/** Whether a search of a folder for scripts and hosts looks at a file with this path. */
export function isSearchedFor(path: string): boolean {
  return !basename(path).startsWith(".") && (isScriptName(path) || hasHostName(path));
}

async function extraFiles(search: Search): Promise<(path: string, folder: string) => boolean> {
  if (search !== "schemas") return search === "hosts" ? mayBeHost : () => false;
  const { isListing } = await import("../../workspace/schemas/read-listing.js");
  return (path, folder) => LISTING_NAME.test(path) && isListing(startOf(join(folder, path), SNIFFED_BYTES) ?? "");
}

/** The folder that a glob starts from. */
function baseOf(pattern: string): string {
  return dirname(`${pattern.slice(0, pattern.search(GLOB_SYNTAX))}_`);
}

/** Reports and leaves out the files that a link puts outside their repository. */
function withoutStrays(files: readonly FoundFile[], onError: OnError): FoundFile[] {
  return files.flatMap(({ path, root, repository, realPath = realPathOf(path) }) => {
    if (repository.contains(path, realPath)) return { path, root, repository, realPath };
    onError(new OutsideError(path));
    return [];
  });
}

/**
 * The files that one argument names: itself, the scripts in a folder, or a glob's matches. Throws if there are none.
 * `namedBy` is the repository that gave the argument, if the user did not type it.
 */
export async function findFiles(
  argument: string,
  onError: OnError,
  namedBy?: Repository,
  search: Search = "scripts",
): Promise<FoundFile[]> {
  if (namedBy) namedBy.confine(argument);
  else refuseLinkOut(argument);
  const stats = statOf(argument);
  if (stats?.isDirectory()) {
    const repository = namedBy ?? Repository.ofFolder(argument);
    const isExtra = await extraFiles(search);
    const isWanted = (path: string): boolean =>
      !basename(path).startsWith(".") && (isScriptName(path) || isExtra(path, argument));
    const { paths, plainRoot } = (await globber())("**", argument, repository, onError);
    // `join` drops a `..` that follows a link, and its result then lies elsewhere.
    const realRoot = plainRoot === realPathOf(join(argument)) ? plainRoot : undefined;
    const found = paths.filter(isWanted);
    if (found.length === 0) throw new FileError(argument, `holds no .${SCRIPT_EXTENSIONS.join(", .")} file`);
    return withoutStrays(
      found.map((path) => ({
        path: join(argument, path),
        root: argument,
        repository,
        realPath: realRoot && join(realRoot, path),
      })),
      onError,
    );
  }
  if (stats) return [{ path: argument, repository: namedBy ?? Repository.ofFile(argument) }];
  if (!GLOB_SYNTAX.test(argument)) throw new FileError(argument, "no such file or folder");
  const repository = namedBy ?? Repository.ofFile(join(baseOf(argument), "_"));
  const found = (await globber())(argument.replaceAll(sep, "/"), undefined, repository, onError).paths;
  if (found.length === 0) throw new FileError(argument, "matches no file");
  return withoutStrays(
    found.map((path) => ({ path, root: ".", repository })),
    onError,
  );
}
