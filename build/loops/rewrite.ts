// Rewrites one module. Names that end in `$` are made here.
import ts from "typescript";
import { capturesOf } from "./captures.js";

/** An array method as a loop: what comes before it, what it does with the callback's `value$`, and its result. */
const METHODS = new Map<string, readonly [before: string, step: string, result: string]>([
  ["map", ["const result$ = new Array(length$);", "result$[index$] = value$;", "result$"]],
  ["filter", ["const result$ = new Array();", "if (value$) result$.push(item$);", "result$"]],
  ["some", ["", "if (value$) return true;", "false"]],
  ["every", ["", "if (!value$) return false;", "true"]],
  ["find", ["", "if (value$) return item$;", "undefined"]],
  ["findIndex", ["", "if (value$) return index$;", "-1"]],
  ["forEach", ["", "", "undefined"]],
  [
    "flatMap",
    [
      "const result$ = new Array();",
      "if (!Array.isArray(value$)) result$.push(value$); else for (let at$ = 0; at$ < value$.length; at$++) result$.push(value$[at$]);",
      "result$",
    ],
  ],
]);

const CALLBACK_ARGUMENTS = ["item$", "index$", "list$"];

class Rewriter {
  /** The functions that the calls of array methods have become. */
  readonly loops: string[] = [];
  /** The innermost callback that is being moved into one. */
  private moving: ts.Node | undefined;

  constructor(private readonly checker: ts.TypeChecker) {}

  print(node: ts.Node): string {
    return this.rewritten(node) ?? this.withChildrenPrinted(node);
  }

  private withChildrenPrinted(node: ts.Node): string {
    const { text } = node.getSourceFile();
    let printed = "";
    let copied = node.getStart();
    node.forEachChild((child) => {
      printed += text.slice(copied, child.getStart()) + this.print(child);
      copied = child.end;
    });
    return printed + text.slice(copied, node.end);
  }

  private rewritten(node: ts.Node): string | undefined {
    if (ts.isForOfStatement(node)) return this.forOf(node);
    if (ts.isArrayBindingPattern(node)) return this.pattern(node);
    if (ts.isCallExpression(node)) return this.call(node);
    if (startsGrowingList(node)) return "new Array()";
    if (!this.moving) return undefined;
    if (node.kind === ts.SyntaxKind.ThisKeyword) return "this$";
    if (!ts.isReturnStatement(node) || ts.findAncestor(node, ts.isFunctionLike) !== this.moving) return undefined;
    return `{ value$ = (${node.expression ? this.print(node.expression) : "undefined"}); break callback$; }`;
  }

  private isArray(node: ts.Node): boolean {
    const { checker } = this;
    const written = checker.getTypeAtLocation(node);
    const type = checker.getBaseConstraintOfType(written) ?? written;
    return (type.isUnion() ? type.types : [type]).every((one) => checker.isArrayType(one) || checker.isTupleType(one));
  }

  /** As an iterator does, the loop sees the items that are added meanwhile. */
  private forOf({ awaitModifier, initializer, expression, statement, pos }: ts.ForOfStatement): string | undefined {
    if (awaitModifier || !ts.isVariableDeclarationList(initializer) || !this.isArray(expression)) return undefined;
    const [list, index] = [`list${pos}$`, `index${pos}$`];
    const head = `let ${index} = 0, ${list} = ${this.print(expression)}; ${index} < ${list}.length; ${index}++`;
    return `for (${head}) { ${this.print(initializer)} = ${list}[${index}]; ${this.print(statement)} }`;
  }

  /** `[a, b]` becomes `{ 0: a, 1: b }`. */
  private pattern(node: ts.ArrayBindingPattern): string | undefined {
    const hasRest = node.elements.some((element) => ts.isBindingElement(element) && element.dotDotDotToken);
    if (hasRest || !this.isArray(node)) return undefined;
    const keyed = node.elements.flatMap((element, index) =>
      ts.isBindingElement(element) ? `${index}: ${this.print(element)}` : [],
    );
    return `{ ${keyed.join(", ")} }`;
  }

  /** `list.map((item) => ...)` becomes a call of a function of its own, which is given what the callback captures. */
  private call(node: ts.CallExpression): string | undefined {
    const { expression: callee } = node;
    const [callback] = node.arguments;
    if (!ts.isPropertyAccessExpression(callee) || node.arguments.length !== 1 || ts.isOptionalChain(node))
      return undefined;
    const method = METHODS.get(callee.name.text);
    if (!method || !isPlainCallback(callback) || !this.isArray(callee.expression)) return undefined;
    const captures = capturesOf(callback, this.checker);
    if (!captures) return undefined;

    const name = `${callee.name.text}${callback.pos}$`;
    const [before, step, result] = method;
    const parameters = captures.map((capture) => (capture === "this" ? "this$" : capture));
    this.loops.push(`function ${name}(list$, ${parameters.join(", ")}) {
      const length$ = list$.length; ${before}
      for (let index$ = 0; index$ < length$; index$++) {
        const item$ = list$[index$]; let value$; ${this.body(callback)} ${step}
      }
      return ${result};
    }`);
    return `${name}(${this.print(callee.expression)}, ${(this.moving ? parameters : captures).join(", ")})`;
  }

  /** Statements that leave the callback's result in `value$`. */
  private body(callback: ts.ArrowFunction | ts.Identifier): string {
    if (ts.isIdentifier(callback)) return `value$ = ${callback.text}(${CALLBACK_ARGUMENTS.join(", ")});`;
    const outer = this.moving;
    this.moving = callback;
    const parameters = callback.parameters.map(
      ({ name }, at) => `let ${this.print(name)} = ${CALLBACK_ARGUMENTS[at]};`,
    );
    const body = this.print(callback.body);
    this.moving = outer;
    return `{ ${parameters.join(" ")} ${ts.isBlock(callback.body) ? `callback$: ${body}` : `value$ = (${body});`} }`;
  }
}

/** The first push on `[]` makes room for 17 items, whereas `new Array()` starts with room for the 4 that most lists need. */
function startsGrowingList(node: ts.Node): boolean {
  return ts.isArrayLiteralExpression(node) && node.elements.length === 0 && ts.isVariableDeclaration(node.parent);
}

function isPlainCallback(node: ts.Node): node is ts.ArrowFunction | ts.Identifier {
  if (!ts.isArrowFunction(node)) return ts.isIdentifier(node);
  return !node.modifiers && node.parameters.every(({ dotDotDotToken, initializer }) => !dotDotDotToken && !initializer);
}

/** The module's text, with its arrays walked by index. No array may have holes, which the methods would skip. */
export function withLoops(file: ts.SourceFile, checker: ts.TypeChecker): string {
  const rewriter = new Rewriter(checker);
  return [rewriter.print(file), ...rewriter.loops].join("\n");
}
