// A repository is untrusted: CI runs us on strangers' pull requests. What its scripts, links and configuration name is
// read and written only inside it. A path that the user types is theirs to choose.
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { FileError } from "../errors.js";

/** Where the path leads once every link is followed. The part that does not exist stays as written. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = dirname(path);
    return parent === path ? resolve(path) : join(realPathOf(parent), basename(path));
  }
}

/** The part of the path below the folder, if it is the folder or in it. Both are absolute. */
function below(folder: string, path: string): string | undefined {
  const prefix = folder.endsWith(sep) ? folder : folder + sep;
  return (path + sep).startsWith(prefix) ? path.slice(prefix.length) : undefined;
}

const workTrees = new Map<string, string | undefined>();

function workTreeOf(folder: string): string | undefined {
  if (!workTrees.has(folder)) {
    const above = (): string | undefined => (dirname(folder) === folder ? undefined : workTreeOf(dirname(folder)));
    workTrees.set(folder, existsSync(join(folder, ".git")) ? folder : above());
  }
  return workTrees.get(folder);
}

/** The working folder, unless it is one that holds far more than a project. */
function projectFolder(): string | undefined {
  const folder = process.cwd();
  return dirname(folder) === folder || folder === (process.env.HOME ?? process.env.USERPROFILE) ? undefined : folder;
}

let allowedPaths: readonly string[] = [];

/** Takes `--allow-path`: files and folders that count as part of every repository. */
export function allowPaths(paths: readonly string[]): void {
  allowedPaths = paths.map(realPathOf);
}

export class OutsideError extends FileError {
  constructor(path: string) {
    super(path, "leads outside the repository; to allow that, name its folder with --allow-path");
  }
}

export class Repository {
  private constructor(readonly root: string) {}

  /** The git work tree that holds the folder, or else the folder itself. */
  static ofFolder(folder: string): Repository {
    const real = realPathOf(folder);
    return new Repository(workTreeOf(real) ?? real);
  }

  /** The git work tree that holds the file; or else the working folder, if the file is in it; or else its own folder. */
  static ofFile(file: string): Repository {
    const folder = realPathOf(dirname(file));
    const project = projectFolder();
    const isInProject = project !== undefined && below(project, folder) !== undefined;
    return new Repository(workTreeOf(folder) ?? (isInProject ? project : folder));
  }

  /** Git's own folder is not part of it: it holds credentials and hooks. */
  contains(path: string, real = realPathOf(path)): boolean {
    const inside = below(this.root, real);
    if (inside !== undefined && !/(?:^|[\\/])\.git(?:[\\/]|$)/i.test(inside)) return true;
    return allowedPaths.some((allowed) => below(allowed, real) !== undefined);
  }

  /** Returns the path, or throws a `FileError` if it leads outside. Call it on every path that a repository names. */
  confine(path: string): string {
    if (this.contains(path)) return path;
    throw new OutsideError(path);
  }
}

/**
 * Throws if a path that the user typed goes through a link that leads out of a work tree, or out of one of the folders.
 * The user chose the name, but the repository chose where it leads.
 */
export function refuseLinkOut(path: string, folders: readonly string[] = []): void {
  const written = resolve(path);
  if (realPathOf(path) === written) return;
  const roots = folders.map(realPathOf);
  for (let step = written; dirname(step) !== step; step = dirname(step)) {
    const parent = realPathOf(dirname(step));
    const isLink = realPathOf(step) !== join(parent, basename(step));
    const root = isLink ? (workTreeOf(parent) ?? roots.find((one) => below(one, parent) !== undefined)) : undefined;
    if (root !== undefined) Repository.ofFolder(root).confine(path);
  }
}

/** As `refuseLinkOut`, for a path that is to be written: the working folder counts as a repository too. */
export function refuseWriteThroughLink(path: string, folders: readonly string[] = []): void {
  const project = projectFolder();
  refuseLinkOut(path, project === undefined ? folders : [...folders, project]);
}
