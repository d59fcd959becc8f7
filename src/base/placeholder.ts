/** A variable without a value, or a template expression: text that is not known until the script runs. */
export interface Placeholder {
  readonly kind: "variable" | "template";
  /** As written, with its braces. */
  readonly text: string;
}

/** Literal text, or a placeholder. */
export type TextPart = string | Placeholder;

/**
 * Before lexing, a placeholder is replaced by a number between two of this character, which the lexer takes as part of a
 * name. The finished tree has its text again, and its `parts`.
 */
export const PLACEHOLDER_MASK = "\uE000";

/** A node of a tree. */
interface Spelled {
  readonly parts?: readonly TextPart[];
}

/** Whether a name, number or string holds a placeholder, so that its value is not known. */
export function isTemplated(node: Spelled): boolean {
  return node.parts !== undefined;
}

/** Whether the node is one placeholder and nothing else. */
export function isLonePlaceholder({ parts }: Spelled): boolean {
  return parts?.length === 1;
}

/** One spelling for the placeholders that mean the same: `${hivevar:db}` is `${db}`, and `{{db}}` is `{{ db }}`. */
export function uniformSpelling({ kind, text }: Placeholder): string {
  const lowerCase = text.toLowerCase();
  if (kind === "variable") return lowerCase.includes(":") ? lowerCase.replaceAll("{hivevar:", "{") : lowerCase;
  return lowerCase.replace(/^\{\{-?([^{}]*?)-?\}\}$/, (_, inner: string) => `{{ ${inner.trim()} }}`);
}
