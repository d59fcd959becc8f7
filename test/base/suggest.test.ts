import fc from "fast-check";
import { distance } from "fastest-levenshtein";
import { expect, test } from "vitest";
import { didYouMean } from "../../src/base/suggest.js";

test("the hint is the first of the nearest candidates, if that is near enough", () => {
  const name = fc.string({ unit: fc.constantFrom(..."abcA_1q"), minLength: 1, maxLength: 9 });
  const property = fc.property(name, fc.array(name, { maxLength: 30 }), (typed, candidates) => {
    const allowed = Math.min(3, Math.ceil(typed.length / 3), typed.length - 1);
    const near = candidates.filter((one) => one !== typed && distance(typed, one) <= allowed);
    const [nearest] = near.sort((a, b) => distance(typed, a) - distance(typed, b));
    expect(didYouMean(typed, candidates)).toBe(nearest && `did you mean \`${nearest}\`?`);
  });
  fc.assert(property, { seed: 5, numRuns: 2000 });
});
