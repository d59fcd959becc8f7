import { arrays } from "./arrays.js";
import { Characters } from "./characters.js";
import { PACKED, type PackedTable, StateTable } from "./table.js";
import { END, Tokens } from "./tokens.js";

/** Column 0 of a row says what ends there. Token types are stored as `TOKEN - type`, as positive cells are rows. */
export const Outcome = { NONE: -1, SKIP: -2, POP_MODE: -3, PUSH_MODE: -4, TOKEN: -100 } as const;

const SPACE = 0x20;
const LINE_FEED = 0x0a;

export interface LexerTable<Name extends string = string> extends PackedTable {
  readonly tokenNames: readonly Name[];
  /** The text of the tokens that have only one. */
  readonly literals: readonly (string | null)[];
  /** The column of each UTF-16 unit, as runs. */
  readonly columns: string;
  /** For each variant of the grammar, the first row of each mode. */
  readonly starts: Readonly<Record<string, readonly number[]>>;
  /** The type of the rule that matches any one character. */
  readonly catchAll: number;
}

/** Runs the automaton that `make generate` derives from a lexer grammar. */
export class TableLexer<Name extends string = string> {
  private readonly table: StateTable;
  private readonly characters: Characters;
  private readonly tokens: Tokens<Name>;
  private outcome: number = Outcome.NONE;

  constructor(private readonly grammar: LexerTable<Name>) {
    this.table = new StateTable(grammar);
    this.characters = new Characters(grammar.columns);
    this.tokens = new Tokens(grammar.tokenNames);
  }

  /**
   * The result is valid until the next call. It ends early at a character that only the catch-all rule matches, and a
   * mode that is never left gives one such token where it was entered.
   */
  tokenize(text: string, start: number, end: number, variant = "default"): Tokens<Name> {
    const { table, tokens } = this;
    const { columns } = this.characters;
    this.characters.write(text, start, end);
    const { cells, bytes } = arrays;
    const { catchAll } = this.grammar;
    const modeRows = this.grammar.starts[variant];
    let outerModes: number[] | undefined;
    let firstRow = table.offsetOf(modeRows[0]);
    let modeStart = 0;
    let count = 1;
    arrays.ends[0] = start;

    // `| 0` spares V8 its checks for overflow.
    for (let at = 0, length = end - start; at < length;) {
      const tokenStart = at;
      let row = firstRow | 0;
      for (let next; (next = cells[(row + columns[bytes[at]]) | 0]) > PACKED; at = (at + 1) | 0) row = next;
      let outcome = cells[row];
      if (outcome >= Outcome.NONE) {
        at = this.longestMatch(tokenStart, firstRow) | 0;
        outcome = this.outcome | 0;
      }

      if (outcome < Outcome.TOKEN) {
        tokens.set(count++, Outcome.TOKEN - outcome, start + tokenStart, start + at);
        if (Outcome.TOKEN - outcome === catchAll) break;
        // Every grammar here skips blanks between tokens, and this is far quicker than its table.
        while (bytes[at] === SPACE || bytes[at] === LINE_FEED) at = (at + 1) | 0;
      } else if (outcome === Outcome.POP_MODE) {
        firstRow = outerModes!.pop()!;
      } else if (outcome !== Outcome.SKIP) {
        outerModes ??= [];
        if (outerModes.length === 0) modeStart = tokenStart;
        outerModes.push(firstRow);
        firstRow = table.offsetOf(modeRows[Outcome.PUSH_MODE - outcome]);
      }
    }

    if (outerModes?.length) tokens.set(count++, catchAll, start + modeStart, end);
    tokens.set(count, END, arrays.ends[count - 1], arrays.ends[count - 1]);
    tokens.last = count;
    tokens.reset(text);
    return tokens;
  }

  /** The careful scan: it unpacks rows, and backs up to the last place where a token ended. Sets `outcome`. */
  private longestMatch(start: number, firstRow: number): number {
    let matchEnd = start;
    for (let at = start, row = firstRow; ;) {
      row = this.table.read(row, this.characters.columns[arrays.bytes[at++]]);
      if (row < 0) return matchEnd;
      const outcome = this.table.read(row, 0);
      if (outcome === Outcome.NONE) continue;
      this.outcome = outcome;
      matchEnd = at;
    }
  }
}
