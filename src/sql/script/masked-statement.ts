import type { AstNode, Span } from "../../base/ast.js";
import type { Problem } from "../../base/diagnostic.js";
import type { MappedText, Writable } from "../../base/mapped-text.js";
import type { Options } from "../../base/options.js";
import { type Placeholder, PLACEHOLDER_MASK, type TextPart } from "../../base/placeholder.js";
import { notingMasks } from "../../syntax/masked-nodes.js";
import { nameOf } from "../lower/text.js";
import { parseRange } from "../parse-statement.js";
import { parseInPlace } from "./in-place.js";
import { replacePlaceholders } from "./placeholders.js";
import { type Replacement, substitute } from "./substitutions.js";

const MASK = new RegExp(`${PLACEHOLDER_MASK}(\\d+)${PLACEHOLDER_MASK}`);
/** A message may cut a mask short. */
const CUT_MASK = new RegExp(`${PLACEHOLDER_MASK}\\d*(?=…)`, "g");
/** It is in no number's spelling, and no keyword has it twice in a row. */
const PLAIN_LETTER = "q";
/** For a mask of each length. */
const LETTERS = Array.from({ length: 12 }, (_, length) => PLAIN_LETTER.repeat(length));

/** Every mask made so far, by its number, and the numbers by their masks. All statements use the same ones. */
const masks: string[] = [];
const maskNumbers = new Map<string, number>();

/** Numbers are asked for in order. */
function maskOf(number: number): string {
  if (number === masks.length) {
    masks.push(PLACEHOLDER_MASK + number + PLACEHOLDER_MASK);
    maskNumbers.set(masks[number], number);
  }
  return masks[number];
}

function spell(parts: readonly TextPart[]): string {
  let text = "";
  for (const part of parts) text += typeof part === "string" ? part : part.text;
  return text;
}

/**
 * A statement as the parser sees it. A mask carries its placeholder's number, so any text that quotes it can be
 * restored.
 */
export class MaskedStatement {
  /** Known once it is parsed. */
  templatedNames: Set<string> | undefined;
  private readonly placeholders: Placeholder[] = [];
  private readonly mapped: MappedText;

  constructor(text: string, piece: Span, replacements: readonly Replacement[]) {
    const mask = (placeholder: Placeholder): string => maskOf(this.placeholders.push(placeholder) - 1);
    this.mapped = substitute(text, piece, replacements, ({ placeholder, text }) =>
      placeholder ? mask(placeholder) : replacePlaceholders(text, mask),
    );
  }

  parse(options: Options): { ast?: AstNode; problem?: Problem; warning?: Problem } {
    const restore = this.placeholders.length > 0 ? (node: AstNode) => this.restoreNode(node) : undefined;
    const inPlace = restore ? this.parseMasksInPlace(options) : parseInPlace(this.mapped, this.mapped.text, options);
    if (inPlace) return { ast: inPlace };
    const { ast, problem, warning } = parseRange(this.mapped.text, 0, this.mapped.text.length, options);
    if (problem) return { problem: this.restoreProblem(problem) };
    this.mapped.moveToOriginal(ast, restore);
    return { ast, warning: warning && this.restoreProblem(warning) };
  }

  private parseMasksInPlace(options: Options): AstNode | undefined {
    const masked: AstNode[] = [];
    const ast = notingMasks(masked, () => parseInPlace(this.mapped, this.lettered(), options));
    if (ast) for (const node of masked) this.restoreNode(node);
    return ast;
  }

  /** The text with letters for each lone mask, as ASCII is lexed much faster. */
  private lettered(): string {
    let lettered = "";
    for (const { text, shift } of this.mapped.pieces) {
      lettered += shift === undefined && maskNumbers.has(text) ? LETTERS[text.length] : text;
    }
    return lettered;
  }

  private partsOf(masked: string): TextPart[] {
    const lone = this.placeholders[maskNumbers.get(masked) ?? this.placeholders.length];
    if (lone) return [lone];
    const parts: TextPart[] = [];
    // The pattern has one group, so every other piece is a placeholder's number.
    masked.split(MASK).forEach((piece, index) => {
      if (index % 2 === 1) parts.push(this.placeholders[Number(piece)] ?? PLACEHOLDER_MASK + piece + PLACEHOLDER_MASK);
      else if (piece !== "") parts.push(piece);
    });
    return parts;
  }

  private restoreNode(node: Writable<AstNode>): void {
    if (!node.text.includes(PLACEHOLDER_MASK)) return;
    const parts = this.partsOf(node.text);
    // A string may hold the mask's character as data.
    if (parts.every((part) => typeof part === "string")) return;
    node.text = spell(parts);
    node.parts = parts;
    if (node.type !== "Identifier") return;
    this.templatedNames ??= new Set();
    this.templatedNames.add(nameOf(node));
  }

  private unmask(text: string): string {
    return spell(this.partsOf(text)).replace(CUT_MASK, "");
  }

  /** A fix is kept only if it edits text that is really in the file. */
  private restoreProblem({ fix, hint, ...problem }: Problem): Problem {
    const { mapped } = this;
    const isLiteral = (edit: Span): boolean => {
      const { start, end } = mapped.toOriginal(edit);
      return mapped.original.slice(start, end) === mapped.text.slice(edit.start, edit.end);
    };
    const edits = fix?.every(isLiteral) ? fix : undefined;
    return {
      ...problem,
      ...mapped.toOriginal(problem),
      message: this.unmask(problem.message),
      ...(hint !== undefined && { hint: this.unmask(hint) }),
      ...(edits && { fix: edits.map((edit) => ({ ...mapped.toOriginal(edit), text: this.unmask(edit.text) })) }),
    };
  }
}
