import type { PredictionTable, TableParser } from "./table-parser.js";

/** Told of each rule when it ends, so of children before their parent. `first` and `end` are indexes of tokens. */
export type RuleListener = (rule: string, first: number, end: number) => void;

export type Recorder<Parser> = Parser & { onRule: RuleListener };

type ParserClass<Parser> = new (table: PredictionTable, variant?: string) => Parser;

/** A generated parser that also says where each rule starts and ends. As a subclass, it costs the plain one nothing. */
export function recording<Parser extends TableParser>(Generated: ParserClass<Parser>): ParserClass<Recorder<Parser>> {
  abstract class RecordingParser extends (Generated as unknown as typeof TableParser) {
    onRule: RuleListener = () => {};
    /** The first token of the rule at each depth. */
    private readonly firsts: number[] = [0];

    protected override descend(): number {
      const depth = super.descend();
      this.firsts[depth] = this.index;
      return depth;
    }

    protected override ruleEnd(rule: string): number {
      this.record(rule);
      return super.ruleEnd(rule);
    }

    /** A left-recursive rule asks this after its first operand and after each operator's, so also at its end. */
    protected override predictOperator(decision: number, precedence: number, operand: string): number {
      this.record(operand);
      return super.predictOperator(decision, precedence);
    }

    private record(rule: string): void {
      const first = this.firsts[this.depth];
      if (this.index > first) this.onRule(rule, first, this.index);
    }
  }

  return RecordingParser as unknown as ParserClass<Recorder<Parser>>;
}
