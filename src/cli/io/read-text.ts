import { closeSync, fstatSync, openSync, readFileSync, readSync, type Stats } from "node:fs";
import { LIMITS } from "../../base/limits.js";
import { errorCode, fileError } from "../errors.js";
import { whenReady } from "./blocking.js";

export const STANDARD_INPUT = "<stdin>";

const filesRead = new Set<string>();

/** The same for every name of one file, through links and letter case. */
export function fileIdentity(stats: Stats): string {
  return `${stats.dev}:${stats.ino}`;
}

/** Whether this process has read the file, under any name. */
export function wasRead(stats: Stats): boolean {
  return filesRead.has(fileIdentity(stats));
}

export function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}

function checkSize(bytes: number): void {
  if (bytes > LIMITS.fileBytes) throw new Error(`larger than the file size limit of ${LIMITS.fileBytes / 2 ** 20} MB`);
}

function readBytes(descriptor: number): Uint8Array {
  const stats = fstatSync(descriptor);
  filesRead.add(fileIdentity(stats));
  if (stats.isFile()) {
    checkSize(stats.size);
    return readFileSync(descriptor);
  }
  const buffer = Buffer.allocUnsafe(1 << 16);
  const chunks: Buffer[] = [];
  for (let total = 0; ;) {
    const length = whenReady(() => readSync(descriptor, buffer));
    if (length === 0) return Buffer.concat(chunks);
    checkSize((total += length));
    chunks.push(Buffer.from(buffer.subarray(0, length)));
  }
}

/** A file's text, with its byte-order mark if it has one. Throws a `FileError`. */
export function readText(path: string, encoding?: string): string {
  let descriptor = 0;
  try {
    if (path !== STANDARD_INPUT) descriptor = openSync(path, "r");
    return decodeText(readBytes(descriptor), encoding);
  } catch (error) {
    throw fileError(path, error);
  } finally {
    if (descriptor !== 0) closeSync(descriptor);
  }
}

const decoders = new Map<string, InstanceType<typeof TextDecoder>>();

/** Throws if the bytes are no text in that encoding. */
export function decodeText(bytes: Uint8Array, encoding = "utf-8"): string {
  const advice = "if it is text, name its encoding with --encoding, such as gbk, utf-16le or windows-1252";
  let text: string;
  try {
    const decoder = decoders.get(encoding) ?? new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
    decoders.set(encoding, decoder);
    text = decoder.decode(bytes);
  } catch (error) {
    // It may have stopped inside a character.
    decoders.delete(encoding);
    const undecodable = errorCode(error) === "ERR_ENCODING_INVALID_ENCODED_DATA";
    throw undecodable ? new Error(`not valid ${encoding}; ${advice}`) : error;
  }
  if (text.slice(0, 8000).includes("\0")) throw new Error(`a binary file; ${advice}`);
  return text;
}

export function readJson(path: string): unknown {
  try {
    return JSON.parse(readText(path).replace(/^\uFEFF/, ""));
  } catch (error) {
    throw fileError(path, error);
  }
}
