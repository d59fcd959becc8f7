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

/** Writes the text as UTF-8, and says whether it was all ASCII. */
function isEncodedAsItIs(text: string): boolean {
  const { read, written } = encoder.encodeInto(text, arrays.bytes);
  return read === text.length && written === text.length;
}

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
    reserve("bytes", length);
    const { bytes } = arrays;
    if (length < SHORTEST_ENCODED || !isEncodedAsItIs(text.slice(start, end))) {
      for (let at = 0; at < length; at++) {
        const unit = text.charCodeAt(start + at);
        bytes[at] = unit < ASCII ? unit : ASCII + this.unitColumns[unit];
      }
    }
    bytes[length] = END_OF_TEXT;
  }
}
