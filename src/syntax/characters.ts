import { arrays, reserve } from "./arrays.js";
import { unpackRuns } from "./table.js";

const ASCII = 0x80;
/** A byte must have room for every column. */
export const MOST_COLUMNS = 0x100 - ASCII;
/** Follows the last character. Its column is 0, in which no row has a transition. */
const END_OF_TEXT = ASCII;

/** For less, a loop is quicker than a call that leaves JavaScript. */
const SHORTEST_ENCODED = 48;

const encoder = new TextEncoder();

/** A UTF-16 unit takes at most this many bytes of UTF-8. Each half of a surrogate pair takes two. */
const MOST_BYTES = 3;
const isLeadOfThree = (byte: number): boolean => byte >> 4 === 0xe;

/** Writes text as one byte for each UTF-16 unit, which a lexer reads much faster than a string. */
export class Characters {
  /** The column of each byte. An ASCII character is its own byte, and any other is `ASCII` plus its column. */
  readonly columns = new Uint8Array(0x100);
  private readonly unitColumns = new Uint8Array(0x10000);

  constructor(packedColumns: string) {
    unpackRuns(packedColumns, this.unitColumns);
    this.columns.set(this.unitColumns.subarray(0, ASCII));
    for (let column = 0; column < MOST_COLUMNS; column++) this.columns[ASCII + column] = column;
  }

  write(text: string, start: number, end: number): void {
    const length = end - start;
    reserve("bytes", length * MOST_BYTES);
    const { bytes } = arrays;
    if (length < SHORTEST_ENCODED) {
      for (let at = 0; at < length; at++) bytes[at] = this.byteOf(text.charCodeAt(start + at));
    } else if (encoder.encodeInto(text.slice(start, end), bytes).written > length) {
      this.narrow(text, start, length);
    }
    bytes[length] = END_OF_TEXT;
  }

  private byteOf(unit: number): number {
    return unit < ASCII ? unit : ASCII + this.unitColumns[unit];
  }

  /** Turns the text's UTF-8 into one byte for each unit, in place. Most of it is still ASCII. */
  private narrow(text: string, start: number, length: number): void {
    const { bytes } = arrays;
    for (let at = 0, from = 0; at < length; at++) {
      const byte = bytes[from];
      bytes[at] = byte < ASCII ? byte : this.byteOf(text.charCodeAt(start + at));
      from += byte < ASCII ? 1 : isLeadOfThree(byte) ? MOST_BYTES : 2;
    }
  }
}
