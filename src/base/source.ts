import type { Span } from "./ast.js";
import type { Diagnostic, Problem } from "./diagnostic.js";
import { maskDiagnostic } from "./secrets.js";

/** A range of a file as its author wrote it. */
export interface WrittenSpan extends Span {
  readonly source: Source;
}

/** A diagnostic with the text that its positions refer to. */
export interface Finding {
  readonly diagnostic: Diagnostic;
  readonly source: Source;
}

/** What secrets.ts has found out about a script. */
interface Secrecy {
  isMentioned: boolean | undefined;
  masked: string | undefined;
}

/** A script as the user passed it. Lines and columns count from 1; LF, CRLF and CR each end a line. */
export class Source {
  private lineStarts: number[] | undefined = undefined;
  readonly #secrecy: Secrecy = { isMentioned: undefined, masked: undefined };

  constructor(
    readonly text: string,
    readonly file?: string,
  ) {
    if (typeof text !== "string") throw new TypeError('A script must be a string: read its file with "utf8"');
  }

  /** @internal */
  get secrecy(): Secrecy {
    return this.#secrecy;
  }

  position(offset: number): { line: number; column: number } {
    const starts = this.starts();
    let low = 0;
    for (let high = starts.length - 1; low < high;) {
      const middle = (low + high + 1) >>> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: Math.max(offset - starts[low], 0) + 1 };
  }

  /** The text of a line, without its line end. */
  line(line: number): string {
    const starts = this.starts();
    return this.text.slice(starts[line - 1], starts[line]).replace(/\r?\n$|\r$/, "");
  }

  /** Every diagnostic is made here, so this is where its secrets are masked. */
  locate(problem: Problem): Diagnostic {
    const end = this.position(problem.end);
    // Spreading these objects takes over ten times as long.
    const located = Object.assign({}, maskDiagnostic(problem, this), this.position(problem.start), {
      endLine: end.line,
      endColumn: end.column,
    });
    return this.file === undefined ? located : Object.assign(located, { file: this.file });
  }

  /** Where a range is written: right here, unless this is SQL that a shell or Python file puts together. */
  asWritten({ start, end }: Span): WrittenSpan {
    return { source: this, start, end };
  }

  /** One of this text's diagnostics, with its range and its fix where they are written. */
  finding(diagnostic: Diagnostic): Finding {
    return { diagnostic, source: this };
  }

  /** Only text that is put together has this: whether a range stands in for a value that only a run would tell. */
  isStandIn?(span: Span): boolean;

  private starts(): number[] {
    if (!this.lineStarts) {
      // Editors do not count a byte-order mark as a column.
      this.lineStarts = [this.text.startsWith("\uFEFF") ? 1 : 0];
      const text = this.text.includes("\r") ? this.text.replace(/\r(?!\n)/g, "\n") : this.text;
      for (let at = 0; (at = text.indexOf("\n", at) + 1) > 0;) this.lineStarts.push(at);
    }
    return this.lineStarts;
  }
}
