// Which of an account's figures are vouched for. A repair is not its own proof.
import type { Field } from "../../domain/document.ts";
import { amountOf } from "../fields/figures.ts";
import { digitsField, doubted, proven } from "../fields/paper.ts";
import type { Step } from "./ledger.ts";

/** Figures that agree with one another. With two, it is one figure printed twice. */
export type Proof = Step[];

export const isRepaired = (step: Step): boolean => step.version.cost > 0;

export function sumsIn(steps: Step[]): Proof[] {
  const proofs: Proof[] = [];
  let [terms, payments]: [Step[], Step[]] = [[], []];
  let total: Step | undefined;
  for (const step of steps.filter(({ isCounted }) => isCounted)) {
    const { part, agrees } = step;
    if (part === "subtotal" || part === "net" || part === "total") {
      const isRepeat = part === "total" && total?.version.units === step.version.units;
      if (agrees) proofs.push([...(isRepeat && total ? [total] : terms), step]);
      terms = [step];
      if (part === "total") total = step;
    } else if (part === "tendered" || part === "deposit" || part === "change" || part === "balance") {
      if (step.version.units !== 0) payments = [...payments, step];
      if (agrees) proofs.push([...(total ? [total] : terms), ...payments]);
    } else if (step.version.units !== 0) terms.push(step);
  }
  return proofs;
}

/** Each repair uses up one sum, so a sum with a repair in it proves something only if there are sums to spare. */
export function soundProofs(proofs: Proof[]): Proof[] {
  return proofs.filter((proof) => {
    const repairs = proof.filter(isRepaired);
    const touching = proofs.filter((other) => repairs.some((step) => other.includes(step)));
    return repairs.length === 0 || touching.length > new Set(touching.flat().filter(isRepaired)).size;
  });
}

/** One step's figure, or the sum of several, with the state that `proofs` give it. */
export function fieldOfSteps(steps: Step[], proofs: Proof[], places: number, sign?: 1 | -1): Field | undefined {
  const [first] = steps;
  if (!first) return undefined;
  const units = steps.reduce(
    (total, { version }) => total + (sign ? sign * Math.abs(version.units) : version.units),
    0,
  );
  const field = digitsField(
    steps.map(({ entry }) => entry.figure),
    amountOf(units, units % 10 ** (3 - places) === 0 ? places : 2),
  );
  const sizes = steps.map((step) =>
    Math.max(0, ...proofs.filter((proof) => proof.includes(step)).map(({ length }) => length)),
  );
  const repaired = steps.some(isRepaired);
  if (sizes.every((size, index) => size > 0 || (steps[index]?.version.units === 0 && steps.length > 1))) {
    return proven(field, repaired ? "repaired" : Math.max(...sizes) > 2 ? "sumsAgree" : "printedTwice");
  }
  return repaired ? doubted(field, "repaired") : field;
}
