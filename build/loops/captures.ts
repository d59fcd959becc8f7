// What a callback uses of the functions around it.
import ts from "typescript";

function someNode(root: ts.Node, test: (node: ts.Node) => boolean): boolean {
  return test(root) || (root.forEachChild((child) => someNode(child, test)) ?? false);
}

function isInside(node: ts.Node, outer: ts.Node): boolean {
  return ts.findAncestor(node, (ancestor) => ancestor === outer) !== undefined;
}

/** These mean something else, or nothing, in another function. */
function isTiedToPlace(node: ts.Node): boolean {
  return (
    ts.isPrivateIdentifier(node) ||
    node.kind === ts.SyntaxKind.SuperKeyword ||
    (ts.isIdentifier(node) && node.text === "arguments") ||
    (ts.isFunctionLike(node) && !ts.isArrowFunction(node) && !ts.isFunctionTypeNode(node)) ||
    ts.isClassLike(node)
  );
}

function declarationOf(name: ts.Identifier, checker: ts.TypeChecker): ts.Node | undefined {
  const { parent } = name;
  const isProperty =
    (ts.isPropertyAccessExpression(parent) && parent.name === name) ||
    (ts.isPropertyAssignment(parent) && parent.name === name) ||
    (ts.isBindingElement(parent) && parent.propertyName === name);
  if (isProperty || ts.findAncestor(name, ts.isTypeNode)) return undefined;
  const symbol = ts.isShorthandPropertyAssignment(parent)
    ? checker.getShorthandAssignmentValueSymbol(parent)
    : checker.getSymbolAtLocation(name);
  return symbol?.valueDeclaration;
}

/** The variable or parameter that a name in a pattern belongs to. */
function holderOf(declaration: ts.Node): ts.Node {
  return ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration;
}

function isAtTopLevel(declaration: ts.Node): boolean {
  const holder = holderOf(declaration);
  const statement = ts.isVariableDeclaration(holder) ? holder.parent.parent : holder;
  return ts.isSourceFile(holder) || (ts.isSourceFile(statement.parent) && !ts.isIterationStatement(statement, false));
}

function isAssignedTo(name: ts.Identifier): boolean {
  const { parent } = name;
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent)) {
    return parent.operator === ts.SyntaxKind.PlusPlusToken || parent.operator === ts.SyntaxKind.MinusMinusToken;
  }
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return parent.initializer === name;
  const assigns = (node: ts.Node): boolean =>
    ts.isBinaryExpression(node) &&
    node.operatorToken.kind >= ts.SyntaxKind.FirstAssignment &&
    node.operatorToken.kind <= ts.SyntaxKind.LastAssignment &&
    isInside(name, node.left);
  return !ts.isPropertyAccessExpression(parent) && ts.findAncestor(name, assigns) !== undefined;
}

/** Whether a copy that is made where the callback stands is as good as the variable itself. */
function isSettled(declaration: ts.Node, name: string, callback: ts.Node): boolean {
  const holder = holderOf(declaration);
  if (ts.isFunctionDeclaration(holder)) return true;
  if (holder.end > callback.pos) return false;
  if (ts.isVariableDeclaration(holder) && holder.parent.flags & ts.NodeFlags.Const) return true;
  const scope = ts.findAncestor(holder, ts.isFunctionLike) ?? holder.getSourceFile();
  return !someNode(scope, (node) => ts.isIdentifier(node) && node.text === name && isAssignedTo(node));
}

/** The outer variables that it reads, with `this`. Nothing if passing their values to it might not do. */
export function capturesOf(callback: ts.Node, checker: ts.TypeChecker): string[] | undefined {
  const names = new Set<string>();
  const mustStay = someNode(callback, (node) => {
    if (node.kind === ts.SyntaxKind.ThisKeyword) names.add("this");
    if (isTiedToPlace(node)) return true;
    if (!ts.isIdentifier(node)) return false;
    const declaration = declarationOf(node, checker);
    if (declaration?.getSourceFile() !== callback.getSourceFile()) return false;
    if (isInside(declaration, callback) || isAtTopLevel(declaration)) return false;
    names.add(node.text);
    return !isSettled(declaration, node.text, callback);
  });
  return mustStay ? undefined : [...names];
}
