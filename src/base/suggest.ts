import { distance } from "fastest-levenshtein";

/** Letters that are 32 apart share a bit, which only rules out fewer. */
const bitOf = (text: string, at: number): number => 1 << text.charCodeAt(at);

/** Each letter of the candidate that the name lacks takes an edit. That rules out most far sooner than `distance` does. */
function lacksLetters(letters: number, candidate: string, count: number): boolean {
  let lacking = 0;
  for (let at = 0; at < candidate.length && lacking < count; at++) if (!(letters & bitOf(candidate, at))) lacking++;
  return lacking === count;
}

/** A hint that names the candidate nearest to a misspelt name, if one is near enough. */
export function didYouMean(name: string, candidates: Iterable<string>): string | undefined {
  let nearest: string | undefined;
  // Some of the name must be left: any letter is one edit from any other.
  let limit = Math.min(Math.min(3, Math.ceil(name.length / 3)) + 1, name.length);
  const letters = name.split("").reduce((bits, letter) => bits | bitOf(letter, 0), 0);
  for (const candidate of candidates) {
    if (limit <= 1) break;
    if (candidate === name || Math.abs(candidate.length - name.length) >= limit) continue;
    if (lacksLetters(letters, candidate, limit)) continue;
    const edits = distance(name, candidate);
    if (edits < limit) [nearest, limit] = [candidate, edits];
  }
  return nearest === undefined ? undefined : `did you mean \`${nearest}\`?`;
}
