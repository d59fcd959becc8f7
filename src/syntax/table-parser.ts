import { type ATN, ATNDeserializer, Parser, type TokenStream } from "antlr4ng";
import type { AstNode } from "../base/ast.js";
import { LIMITS } from "../base/limits.js";
import { arrays, claim } from "./arrays.js";
import { Lookahead, type Path, type PredicateValue, soleAlternative, typesAt } from "./lookahead.js";
import { type PackedTable, StateTable } from "./table.js";
import { END, Tokens } from "./tokens.js";

/** The cells that end a prediction. Alternative `n` is stored as `OPEN - n`. */
export const Prediction = { NONE: -1, OPEN: -2 } as const;

export interface PredictionTable extends PackedTable {
  readonly decisionCount: number;
  /** For each variant of the grammar, the first row of each decision, packed as a row is. */
  readonly decisions: Readonly<Record<string, string>>;
}

/** Why a parse stopped, and at which token. */
export class Mismatch {
  constructor(
    readonly reason: "syntax" | "depth",
    readonly index: number,
    /** The token types that could have stood there. */
    readonly expected: ReadonlySet<number> = new Set(),
    /** The places in the grammar that waited for that token, and how to go on from them. */
    readonly waiting?: { readonly paths: readonly Path[]; readonly lookahead: Lookahead },
  ) {}
}

/** No level of nesting in a statement takes more rules than this. */
const RULES_PER_LEVEL = 10;
const MAX_DEPTH = LIMITS.nestingDepth * RULES_PER_LEVEL;
const MAX_PATHS = 10_000;

/** Thrown to leave the rules. It is no Error, because capturing a stack trace costs more than a parse. */
const STOP = Symbol("stop parsing");

/** A set of tokens this large is the keywords that may also be names, which "a name" covers. */
const NAME_SET_SIZE = 30;

function typesWorthNaming(paths: readonly Path[]): Set<number> {
  const types = new Set<number>();
  for (const { state } of paths)
    if (typesAt(state).length < NAME_SET_SIZE) for (const type of typesAt(state)) types.add(type);
  return types;
}

/** At each depth, the state from which that rule has called the next. */
export const callers = new Int32Array(MAX_DEPTH + 1);
const atns = new Map<string, ATN>();
const tables = new WeakMap<PredictionTable, StateTable>();

/** The base of the generated parsers: reads tokens from arrays, predicts from tables, and stops at the first error. */
export abstract class TableParser<Name extends string = string> extends Parser {
  /** The dialects that the grammar's predicates tell apart. Each gets its own prediction tables. */
  static readonly variants: readonly string[] = ["default"];

  /** In a grammar, `{this.commit}?` after a token means: having seen this much, take this alternative. */
  protected readonly commit = "commit";
  protected depth = 0;
  protected index = 0;
  protected tokens = new Tokens<Name>([]);
  /** Where the next token's answers start in `arrays.settled`. */
  protected answers = 0;
  private readonly table: StateTable;
  private readonly decisionCount: number;
  /** This variant's parts of `arrays.cells`, with the first row of each decision, and of `arrays.settled`. */
  private readonly firstRows: number;
  private readonly settled: number;
  /** Where the last parse stopped: the state in the grammar, and the furthest token that it looked at. */
  private stoppedIn = 0;
  private stoppedAt = 0;

  constructor(
    private readonly predictions: PredictionTable,
    readonly variant = "default",
  ) {
    // Tokens come from arrays, so the runtime's stream is never read.
    super(undefined as unknown as TokenStream);
    this.table = tables.get(predictions) ?? new StateTable(predictions);
    tables.set(predictions, this.table);
    this.decisionCount = predictions.decisionCount;
    this.firstRows = claim("cells", this.decisionCount);
    this.settled = claim("settled", this.decisionCount * predictions.width);
    this.table.unpack(predictions.decisions[variant], this.firstRows);
  }

  abstract evaluate(rule: number, predicate: number): PredicateValue;

  /** Deserialized on first use: only errors and open decisions need it. */
  override get atn(): ATN {
    let atn = atns.get(this.grammarFileName);
    if (!atn) {
      const deserializer = new ATNDeserializer({
        readOnly: false,
        verifyATN: false,
        generateRuleBypassTransitions: false,
      });
      atn = deserializer.deserialize(this.serializedATN);
      atns.set(this.grammarFileName, atn);
    }
    return atn;
  }

  /** A decision is given as `~decision`, which spares a parse that stops there from loading the ATN to name its state. */
  private lookahead(state: number, stack: Iterable<number> = []): Lookahead {
    const origin = state < 0 ? this.atn.decisionToState[~state] : this.atn.states[state]!;
    return new Lookahead(this.atn, (rule, index) => this.evaluate(rule, index), origin, stack);
  }

  /** Parses the tokens with a rule that ends in EOF. */
  run<Context>(tokens: Tokens<Name>, rule: (parser: this) => Context): Context | Mismatch {
    const context = this.attempt(tokens, rule);
    if (typeof context !== "number") return context;
    return this.depth > MAX_DEPTH ? new Mismatch("depth", this.index) : this.explain(tokens, rule);
  }

  /** The context, or the index of the token at which the parse stopped. */
  attempt<Context>(tokens: Tokens<Name>, rule: (parser: this) => Context): Context | number {
    this.tokens = tokens;
    this.index = 0;
    this.advance();
    this.depth = 0;
    try {
      return rule(this);
    } catch (thrown) {
      if (thrown === STOP) return this.stoppedAt;
      throw thrown;
    }
  }

  /**
   * By the time a parse stops, it has passed over optional parts that could have followed. So it is run again with the
   * bad token made one that nothing accepts, which stops it at the first decision that looks there.
   */
  private explain(tokens: Tokens<Name>, rule: (parser: this) => unknown): Mismatch {
    const { types } = tokens;
    const bad = this.stoppedAt;
    const type = types[bad];
    types[bad] = this.predictions.width - 1;
    this.attempt(tokens, rule);
    types[bad] = type;

    const lookahead = this.lookahead(this.stoppedIn, callers.subarray(1, this.depth));
    let paths = lookahead.first();
    let index = this.index;
    for (; index < bad; index++) {
      const taken = this.taking(paths, index);
      if (taken.length === 0) break;
      paths = lookahead.advance(taken);
    }
    return new Mismatch("syntax", index, typesWorthNaming(paths), { paths, lookahead });
  }

  /** The token types that a rule can start with. */
  firstTypes(rule: string): ReadonlySet<number> {
    return typesWorthNaming(
      this.lookahead(this.atn.ruleToStartState[this.ruleNames.indexOf(rule)]!.stateNumber).first(),
    );
  }

  private taking(paths: readonly Path[], index: number): Path[] {
    return paths.filter((path) => typesAt(path.state).includes(arrays.types[index]));
  }

  protected stop(state: number, at = this.index): never {
    this.stoppedIn = state;
    this.stoppedAt = at;
    throw STOP;
  }

  /** Returns the new depth, at which the rule notes in `callers` each call that it makes. */
  protected descend(): number {
    if (++this.depth > MAX_DEPTH) this.stop(0);
    return this.depth;
  }

  protected advance(): void {
    this.answers = (this.settled + Math.imul(arrays.types[++this.index], this.decisionCount)) | 0;
  }

  /** The end of the last token of a rule that is not left-recursive. Its name is passed for src/syntax/recorder.ts. */
  protected ruleEnd(rule: string): number;
  protected ruleEnd(): number {
    return arrays.ends[this.index - 1];
  }

  protected pass(type: number, state: number): void {
    if (arrays.types[this.index] !== type) this.stop(state);
    this.advance();
  }

  protected take(type: number, state: number): AstNode<Name> {
    if (arrays.types[this.index] !== type) this.stop(state);
    return this.takeAny();
  }

  protected takeAny(): AstNode<Name> {
    this.advance();
    return this.tokens.leaf(this.index - 1);
  }

  /** For a decision that the next token has not been seen to settle. */
  protected lookUp(decision: number): number {
    const { cells, types } = arrays;
    const firstRow = cells[this.firstRows + decision];
    let index = this.index;
    let cell = cells[firstRow + types[index]];
    if (cell < Prediction.OPEN) arrays.settled[this.answers + decision] = Prediction.OPEN - cell;
    while (cell > 0) cell = cells[cell + types[++index]];
    return cell < Prediction.OPEN ? Prediction.OPEN - cell : this.predictSlowly(decision, firstRow, 0);
  }

  /**
   * A loop in a left-recursive rule. Its first row is indexed by the precedence that the rule was called with. The
   * name of what it has matched so far is passed for src/syntax/recorder.ts.
   */
  protected predictOperator(decision: number, precedence: number, operand?: string): number;
  protected predictOperator(decision: number, precedence: number): number {
    const { cells, types } = arrays;
    const precedences = cells[this.firstRows + decision];
    let index = this.index;
    let cell = cells[precedences + precedence];
    while (cell > 0) cell = cells[cell + types[index++]];
    if (cell < Prediction.OPEN) return Prediction.OPEN - cell;
    return this.predictSlowly(decision, this.table.read(precedences, precedence), precedence);
  }

  private predictSlowly(decision: number, firstRow: number, precedence: number): number {
    let index = this.index;
    let cell = firstRow;
    while (cell > 0) cell = this.table.read(cell, arrays.types[index++]);
    if (cell < Prediction.OPEN) return Prediction.OPEN - cell;
    return cell === Prediction.OPEN ? this.predictAdaptively(~decision, precedence) : this.stop(~decision, index - 1);
  }

  /** Looks ahead as far as it takes, knowing the enclosing rules. */
  private predictAdaptively(state: number, precedence: number): number {
    const lookahead = this.lookahead(state, callers.subarray(1, this.depth));
    let paths = lookahead.first(precedence);
    for (let index = this.index; ; index++) {
      const taken = this.taking(paths, index);
      if (taken.length === 0) this.stop(state, index);
      if (soleAlternative(taken) || arrays.types[index] === END) return taken[0].alternative;
      paths = lookahead.advance(taken);
      // Open decisions inside one another multiply the paths, so they reach the nesting limit sooner.
      if (paths.length > MAX_PATHS || paths[0].stack.size > MAX_DEPTH) {
        this.depth = MAX_DEPTH + 1;
        this.stop(state, index);
      }
    }
  }
}
