import type { Span } from "../../base/ast.js";
import { NONE } from "../../base/collections.js";
import { type Problem, warningAt } from "../../base/diagnostic.js";
import { matchEnd, startsLine } from "../../base/match.js";
import { BLOCK_START, blocksOpenedBy } from "./blocks.js";
import { commandAt, STATEMENT_WORD } from "./commands.js";
import { Finder } from "./finder.js";
import { JinjaBlocks, tagInStringEnd } from "./jinja.js";
import { schedulerVariableEnd, templateEnd, variableEnd } from "./placeholders.js";

/** A range that does not reach the parser as written. */
export interface Mark extends Span {
  /** A `tag` is Jinja's. It is left out, as is anything `omitted`: a `#` line, or the backslash of `\;`. */
  readonly kind: "variable" | "template" | "tag" | "omitted";
}

/** One statement's text, without the comments and the semicolon around it. */
export interface Piece extends Span {
  readonly isCommand: boolean;
  readonly marks: readonly Mark[];
  /** A Jinja `if` or `for` has opened in or before the statement. */
  readonly conditional: boolean;
  /** About Jinja that was left unread, in or before the statement. */
  readonly warnings: readonly Problem[];
}

const SPACE = 0x20;
const BYTE_ORDER_MARK = 0xfeff;

const IN_STATEMENT = ["'", ";", '"', "`", "\\", "$", "{", "%(", "#", "--", "/*"];
const UNTIL_STOP_IN_SHELL = /[^;'"`\\${\r\n]*/y;
const IN_SINGLE_QUOTES = /['\\${\r\n]/g;
const IN_DOUBLE_QUOTES = /["\\${\r\n]/g;
const IN_BACKTICKS = /[`${\r\n]/g;
const COMMENT_EDGE = /\/\*(?!\+)|\*\//g;
/** Between the cells of a Databricks notebook, whose last statement needs no semicolon. */
const NEXT_CELL = "-- COMMAND ----------";
const REST_OF_LINE = /[^\r\n]*/y;
const SEMICOLON_AT_LINE_END = /;[ \t]*(?:(?:--[^\r\n;]*)?[\r\n]|$)/;
const STATEMENT_ON_NEXT_LINE = new RegExp(String.raw`[ \t]*[\r\n]\s*(?:--|\{[{%#]|${STATEMENT_WORD})`, "iy");
/** Beeline gives these the whole line: a JDBC URL has semicolons in it. */
const WHOLE_LINE_COMMAND = /!(?:connect|sh)\s/iy;

const DOLLAR = 0x24;
const BACKSLASH = 0x5c;
const BRACE = 0x7b;

/** The end of a string on one line with no escape or placeholder, or -1. Most are too short to repay a pattern. */
function plainStringEnd(text: string, open: number): number {
  const quote = text.charCodeAt(open);
  for (let at = open + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === quote) return at + 1;
    if (code < SPACE || code === DOLLAR || code === BACKSLASH || code === BRACE) break;
  }
  return -1;
}

/** Cuts a script into statements as Beeline does. It stops only at characters that can hide or be a semicolon. */
export class Splitter {
  private at = 0;
  private marks: Mark[] | undefined;
  private warnings: Problem[] | undefined;
  /** Once a block has no end, no other is searched for one, which would be quadratic. */
  private hasUnclosedBlock = false;
  private stops: Finder;
  private readonly blocks: JinjaBlocks;

  constructor(
    private readonly text: string,
    private readonly isSpark: boolean,
  ) {
    this.stops = new Finder(text, IN_STATEMENT);
    this.blocks = new JinjaBlocks(text);
  }

  next(): Piece | undefined {
    this.marks = this.warnings = undefined;
    const start = this.skipToStatement();
    if (this.warnings) return this.piece(start, this.at, true);
    if (start >= this.text.length) return undefined;
    const loneEnd = this.loneTemplateEnd(start);
    if (loneEnd >= 0) return this.piece(start, (this.at = loneEnd), true);
    const isCommand = commandAt(this.text, start, this.isSpark);
    const end = this.scanStatement(start, isCommand);
    const mayBeBlock = this.isSpark && !this.hasUnclosedBlock && matchEnd(BLOCK_START, this.text, start) >= 0;
    return this.piece(start, mayBeBlock ? this.blockEnd(start, end) : end, isCommand);
  }

  /** Moves past the END of the block whose first statement was scanned. A block without one ends at that statement. */
  private blockEnd(start: number, firstEnd: number): number {
    const { text, at, warnings } = this;
    let end = firstEnd;
    for (let open = blocksOpenedBy(text.slice(start, end)); open > 0;) {
      const next = this.skipToStatement(true);
      if (next >= text.length) {
        this.hasUnclosedBlock = true;
        this.at = at;
        this.warnings = warnings;
        this.stops = new Finder(text, IN_STATEMENT);
        return firstEnd;
      }
      end = this.scanStatement(next, false);
      open += blocksOpenedBy(text.slice(next, end));
    }
    return end;
  }

  private piece(start: number, end: number, isCommand: boolean): Piece {
    const all: readonly Mark[] = this.marks ?? NONE;
    const marks = all.every((mark) => mark.end <= end) ? all : all.filter((mark) => mark.end <= end);
    return { start, end, isCommand, marks, conditional: this.blocks.hasBranched, warnings: this.warnings ?? NONE };
  }

  /** Passes blanks, comments, empty statements and Jinja tags. A tag that needs a warning is a statement of its own. */
  private skipToStatement(inBlock = false): number {
    const { text } = this;
    while (this.at < text.length) {
      const start = this.at;
      const code = text.charCodeAt(start);
      const character = text[start];
      let end = -1;
      if (code <= SPACE || code === BYTE_ORDER_MARK || character === ";") end = start + 1;
      else if (character === "#" || (character === "-" && text[start + 1] === "-")) end = this.lineEnd(start);
      else if (character === "/") end = this.blockCommentEnd(start);
      else if (character === "{")
        end = inBlock ? this.mark("tag", start, this.tagEnd(start, false)) : this.tagEnd(start, true);
      if (end < 0) return start;
      this.at = end;
      if (this.warnings && !inBlock) return start;
    }
    return this.at;
  }

  /** A template on a line of its own before a statement, such as dbt's `{{ config(...) }}`, needs no semicolon. */
  private loneTemplateEnd(start: number): number {
    const end = this.text[start] === "{" ? templateEnd(this.text, start, false) : -1;
    if (end < 0 || matchEnd(STATEMENT_ON_NEXT_LINE, this.text, end) < 0) return -1;
    return this.mark("template", start, end);
  }

  /** Moves past the statement and returns the end of its last word. */
  private scanStatement(start: number, isCommand: boolean): number {
    const { text } = this;
    const isShell = text[start] === "!";
    const splits = !isShell || matchEnd(WHOLE_LINE_COMMAND, text, start) < 0;
    let end = start;
    // Text from `wordsFrom` on is not yet counted in `end`.
    for (let at = start, wordsFrom = start; ;) {
      const stop = isShell ? matchEnd(UNTIL_STOP_IN_SHELL, text, at) : this.stops.next(this.pastPlainStrings(at));
      const character = stop < text.length ? text[stop] : "\n";
      const endsCell = character === "-" && this.isSpark && text.startsWith(NEXT_CELL, stop);
      if ((character === ";" && splits) || character === "\n" || character === "\r" || endsCell) {
        this.at = stop;
        return this.trimmedEnd(wordsFrom, stop) ?? end;
      }
      const ignoredEnd = this.ignoredEnd(stop, isCommand);
      if (ignoredEnd < 0) {
        at = this.tokenEnd(stop, isCommand, isShell);
      } else {
        end = this.trimmedEnd(wordsFrom, stop) ?? end;
        at = wordsFrom = ignoredEnd;
      }
    }
  }

  /** Most stops are strings with nothing in them to look at. */
  private pastPlainStrings(from: number): number {
    let at = from;
    for (let open; (open = this.stops.nextOfFirst(at)) >= 0;) {
      const end = plainStringEnd(this.text, open);
      if (end < 0) break;
      at = end;
    }
    return at;
  }

  /** The end of the comment or tag at `at`, or -1. */
  private ignoredEnd(at: number, isCommand: boolean): number {
    switch (this.text[at]) {
      case "-":
        return isCommand ? this.mark("omitted", at, this.lineEnd(at)) : this.lineEnd(at);
      case "#":
        return startsLine(this.text, at) ? this.mark("omitted", at, this.lineEnd(at)) : -1;
      case "/":
        // In a command, `/*` is part of a path.
        return isCommand ? -1 : this.blockCommentEnd(at);
      case "{":
        return this.mark("tag", at, this.tagEnd(at, false));
      default:
        return -1;
    }
  }

  /** The end of the string, hint, placeholder or escape at `at`, or else of its one character. */
  private tokenEnd(at: number, isCommand: boolean, isShell: boolean): number {
    const { text } = this;
    switch (text[at]) {
      case "'":
      case '"':
      case "`":
        return this.stringEnd(at, isCommand, isShell);
      case "\\":
        if (text[at + 1] === ";") this.mark("omitted", at, at + 1);
        return at + (/[;'"`\\]/.test(text.charAt(at + 1)) ? 2 : 1);
      case "/":
        return isCommand ? at + 1 : this.hintEnd(at);
      default: {
        const end = this.placeholderEnd(at, false);
        // In a command these are data: a pattern, JSON, or the shell's own variable.
        return Math.max(
          end < 0 && !isCommand ? this.mark("variable", at, schedulerVariableEnd(text, at)) : end,
          at + 1,
        );
      }
    }
  }

  /** A hint is a comment that the parser reads, placeholders included. The parser also reports one that has no end. */
  private hintEnd(open: number): number {
    const { text } = this;
    const close = text[open + 2] === "+" ? text.indexOf("*/", open + 2) : -1;
    if (close < 0) return text.length;
    let at = open;
    while (at < close + 2) at = Math.max("${".includes(text[at]) ? this.placeholderEnd(at, false) : -1, at + 1);
    return at;
  }

  private stringEnd(open: number, isCommand: boolean, isShell: boolean): number {
    const { text } = this;
    const plainEnd = plainStringEnd(text, open);
    if (plainEnd >= 0) return plainEnd;
    const quote = text[open];
    const stops = quote === "'" ? IN_SINGLE_QUOTES : quote === '"' ? IN_DOUBLE_QUOTES : IN_BACKTICKS;
    const isRaw = this.isSpark && /^\W[rR]$/.test(text.slice(open - 2, open));
    let spansLines = false;
    let close = -1;
    for (let at = open + 1; close < 0;) {
      stops.lastIndex = at;
      if (!stops.test(text)) break;
      at = stops.lastIndex;
      const character = text[at - 1];
      if (character === quote) close = at;
      else if (character === "\\") at += isRaw || text[at] === "$" ? 0 : 1;
      else if (character === "$" || character === "{") at = Math.max(this.placeholderEnd(at - 1, true), at);
      else if (isShell) return at - 1;
      else spansLines = true;
    }
    return close >= 0 && !spansLines ? close : this.doubtfulStringEnd(open, close, isCommand);
  }

  /**
   * Beeline ends a statement at a semicolon that ends a line, even in a string, which keeps one lost quote from spoiling
   * the rest of the file. Other clients let a string run on, so it may if its closing quote does not look like an opening.
   */
  private doubtfulStringEnd(open: number, close: number, isCommand: boolean): number {
    const { text } = this;
    const end = close < 0 ? text.length : close;
    const semicolon = text.slice(open, end).search(SEMICOLON_AT_LINE_END);
    if (semicolon < 0) return end;
    if (close >= 0 && !isCommand) {
      const rest = text.slice(close, this.lineEnd(close));
      if (!/^\w/.test(rest) && rest.split(text[open]).length % 2 === 1) return close;
    }
    return open + semicolon;
  }

  private placeholderEnd(at: number, inString: boolean): number {
    const { text } = this;
    if (text[at] === "$") return this.mark("variable", at, variableEnd(text, at));
    if (inString && text[at + 1] === "%") return this.mark("template", at, tagInStringEnd(text, at));
    return this.mark("template", at, templateEnd(text, at, inString));
  }

  private tagEnd(at: number, betweenStatements: boolean): number {
    const tag = this.blocks.read(at, betweenStatements);
    if (tag?.warning) (this.warnings ??= []).push(warningAt({ start: at, end: tag.end }, "template", tag.warning));
    return tag?.end ?? -1;
  }

  /**
   * The end of the comment at `at`, or -1 if none starts there, it is a hint, or it has no end. Spark's comments
   * nest.
   */
  private blockCommentEnd(at: number): number {
    const { text } = this;
    if (text[at + 1] !== "*" || text[at + 2] === "+") return -1;
    if (!this.isSpark) {
      const close = text.indexOf("*/", at + 2);
      return close < 0 ? -1 : close + 2;
    }
    COMMENT_EDGE.lastIndex = at;
    for (let depth = 0; COMMENT_EDGE.test(text);) {
      depth += text[COMMENT_EDGE.lastIndex - 1] === "*" ? 1 : -1;
      if (depth === 0) return COMMENT_EDGE.lastIndex;
    }
    return -1;
  }

  /** Records the range, unless `end` is -1, and returns `end`. */
  private mark(kind: Mark["kind"], start: number, end: number): number {
    if (end >= 0) (this.marks ??= []).push({ kind, start, end });
    return end;
  }

  private lineEnd(at: number): number {
    return matchEnd(REST_OF_LINE, this.text, at);
  }

  /** The end of the range's last character that is not blank, if it has one. */
  private trimmedEnd(start: number, end: number): number | undefined {
    let last = end;
    while (last > start && this.text.charCodeAt(last - 1) <= SPACE) last--;
    return last > start ? last : undefined;
  }
}
