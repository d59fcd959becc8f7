const KINDS_OF_KEY =
  "access|secret|api|private|encrypt|encryption|aes|signing|license|app|auth|master|shared|sas|consumer|aws";

/** Patterns for the long and the short words that mark a name as a secret's. Most scripts hold none. */
export const SECRET_WORDS = [
  String.raw`secret|token|credential|authorization|signature|azure\.sas`,
  `pass|pwd?(?![a-z]{2})|key(?<=(?:${KINDS_OF_KEY}|account)[._-]?key)`,
];
export const SECRET_WORD = SECRET_WORDS.join("|");

const ANY_SECRET_WORD = new RegExp(SECRET_WORD, "i");

// These are tried on a name's words, in lower case with a blank between them.
const ANYWHERE = new RegExp(
  String.raw`pass(?:word|wd|phrase)|secret(?!ar)|credential|(?:^| )(?:${KINDS_OF_KEY}) ?key|azure (?:account key|sas)|(?:access|auth|api|session) ?token`,
);
const AT_THE_END = /(?:(?:^| |db)(?:pass|pw)|pwd|token|authorization|(?:amz|goog) signature)$/;
/** Such a name tells where a secret is kept or how it is used. */
const ABOUT_A_SECRET =
  / (?:file|path|dir|location|providers?|class|impl|table|tbl|db|database|schema|col|column|field|name|alias|type|enabled|length|count|policy|url|uri|endpoint|keystore|date|dt|time|at|flag)$/;
const WORKING_DIRECTORY = /^(?:env:PWD|(?:env:)?OLDPWD)$/;

/** Whether a variable, setting or property of this name holds a password, key or token. */
export function isSecretName(name: string): boolean {
  if (!ANY_SECRET_WORD.test(name) || WORKING_DIRECTORY.test(name)) return false;
  if (name === "AccountKey") return true;
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z]+/g, " ")
    .trim();
  return (ANYWHERE.test(words) || AT_THE_END.test(words)) && !ABOUT_A_SECRET.test(words);
}

/** A switch, a counter, or a reference to a value that is kept elsewhere. */
const HARMLESS_VALUE = /^(?:|true|false|null|none|\d{1,2}|\$\{[^{}]*\}|\{\{.*\}\}|\$\(.*\))$/i;

export function isHarmlessValue(value: string): boolean {
  return HARMLESS_VALUE.test(value.trim().replace(/^(['"])(.*)\1$/s, "$2"));
}

export function isSecret(name: string, value: string): boolean {
  return isSecretName(name) && !isHarmlessValue(value);
}
