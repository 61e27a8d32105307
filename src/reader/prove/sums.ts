// From the best account of a document's amounts to its money fields, each with the state that the evidence earns it.

import { parseCapitalNumerals } from "../../domain/capital-numerals.ts";
import type { Field, Fields, Reason } from "../../domain/document.ts";
import { maxBy, sum } from "../../domain/statistics.ts";
import type { Entry } from "../fields/entries.ts";
import { type Figures, hasCurrencyMark, unitsOf } from "../fields/figures.ts";
import { doubted, fieldOf, type Paper, proven, withRunnersUp } from "../fields/paper.ts";
import type { Part } from "../fields/sum-labels.ts";
import type { TaxLine } from "../fields/tax-table.ts";
import { confidenceOf, hasRole, matchesIn, wholeRow } from "../text/print.ts";
import { type Account, balance, type Step } from "./ledger.ts";
import { fieldOfSteps, isRepaired, type Proof, soundProofs, sumsIn } from "./proofs.ts";
import { distinctLines, type Taxes, tableMeets, taxesOf } from "./taxes.ts";

/** A second statement of the total, from outside the column of amounts. */
export interface Witness {
  units: number;
  reason: Reason;
}

export interface Sums extends Taxes {
  fields: Fields;
  steps: Step[];
  proofs: Proof[];
  /** In log-odds: how well the labels and sums fit together. */
  score: number;
}

const WITNESS_BONUS = 4;
const MOST_TICKET_PRICES = 4;
/** In log-odds: a total with a rival this close has two readings. */
const CLEAR_LEAD = 1.5;
const CAPITALS = /[零壹贰貳叁參肆伍陆陸柒捌玖拾][零壹贰貳叁參肆伍陆陸柒捌玖拾佰仟万萬亿元圆圓角分\s]+[整正]?/g;

/** The total in Chinese capitals. */
function inWords(paper: Paper): Field | undefined {
  if (!paper.languages.includes("zh")) return undefined;
  const span = paper.rows
    .filter((row) => !row.phrases.some((phrase) => hasRole(phrase, "carriedForward")))
    .flatMap((row) => matchesIn(wholeRow(row), CAPITALS))
    .findLast(({ match }) => parseCapitalNumerals(match[0]) !== undefined);
  const value = span && parseCapitalNumerals(span.match[0]);
  return span && value ? fieldOf([span], value) : undefined;
}

/** Net, tax and exempt sales that are listed beside the total, not added down to it. */
function splitSums(entries: Entry[]): Set<number> {
  const of = (part: Part) =>
    entries
      .filter(({ scores, taxLine }) => !taxLine && (scores[part] ?? 0) > 1)
      .map(({ figure }) => Math.abs(figure.units));
  const exempts = [0, ...of("exempt")].slice(0, 3);
  const pairs = of("net")
    .slice(0, 4)
    .flatMap((net) =>
      of("tax")
        .slice(0, 4)
        .map((tax) => net + tax),
    );
  return new Set(pairs.flatMap((gross) => exempts.map((exempt) => gross + exempt)));
}

/** A ticket may print its price with no label at all. */
function onlyPrice(entries: Entry[], { byRow }: Figures): Field | undefined {
  const signed = byRow.flat().filter(hasCurrencyMark);
  const prices = (signed.length > 0 ? signed : entries.map(({ figure }) => figure)).filter(
    ({ form, value }) => form === "money" && value.includes("."),
  );
  const largest = prices.length <= MOST_TICKET_PRICES ? maxBy(prices, ({ units }) => units) : undefined;
  return largest && doubted(fieldOf([largest], largest.value), "unclearLabel");
}

/** A card slip leaves lines for a tip and a new total, which are filled in by pen. */
function hasBlankTipLine(paper: Paper, total: Step): boolean {
  return paper.rows.slice(total.entry.figure.row.index + 1).some((row, index, rows) => {
    const isShort = row.text.replace(/[^\p{L}]/gu, "").length <= 14 && !/%/.test(row.text);
    const asksTotal = rows
      .slice(index + 1, index + 3)
      .some((next) => next.phrases.some((phrase) => hasRole(phrase, "total")));
    return isShort && asksTotal && row.phrases.some((phrase) => hasRole(phrase, "tip"));
  });
}

interface Evidence {
  accounts: Account[];
  proofs: Proof[];
  witnesses: Witness[];
  /** Whether net and tax come to the total `exactly`, or a tax fits it `roughly`, within its rounding. */
  split?: "exactly" | "roughly";
}

function totalOf(paper: Paper, places: number, { accounts, proofs, witnesses, split }: Evidence): Field | undefined {
  const [best, ...rivals] = accounts;
  const step = best?.total;
  if (!best || !step) return undefined;
  const { units } = step.version;
  const copies = best.steps.filter((one) => one === step || (one.part === "total" && one.version.units === units));
  const shown =
    copies.find((one) => !isRepaired(one) && one.entry.finality > 2) ?? copies.find((one) => !isRepaired(one)) ?? step;
  const read = fieldOfSteps([shown], proofs, places) as Field;
  const others = rivals.flatMap(({ total }) => (total && fieldOfSteps([total], [], places)) ?? []);
  const field = withRunnersUp(read, others);
  const witness = witnesses.find((one) => one.units === Math.abs(units));
  if (witnesses.some((one) => one.units !== Math.abs(units))) return doubted(field, "evidenceDisagrees");
  // Payments agree with a total of either sign, so nothing can prove that a printed minus is a speck.
  if (copies.some((copy) => copy.version.units === -copy.entry.figure.units && units !== 0))
    return doubted(field, "twoReadings");
  const payments = best.steps.filter(({ part, isCounted }) => part === "tendered" && isCounted);
  const isPaidOtherwise = best.steps.some(
    (one) =>
      one.part === "total" &&
      one.entry.finality > step.entry.finality &&
      Math.abs(one.version.units) !== Math.abs(units) &&
      payments.some(({ version, agrees }) => agrees && version.units === one.version.units),
  );
  const isMoreDue = best.steps.some(
    ({ part, entry, version }) =>
      part === "subtotal" &&
      entry.finality > Math.max(2.9, ...copies.map((copy) => copy.entry.finality)) &&
      version.units - units > 50 &&
      !best.steps.some((one) => one.part === "discount"),
  );
  if (isPaidOtherwise || isMoreDue) return doubted(field, "twoReadings");
  const isOverpaid =
    payments.length === 1 &&
    best.steps.some(({ part, version, agrees }) => part === "change" && version.units === 0 && agrees === false);
  if (isOverpaid) return doubted(field, "sumsDisagree");
  const isPaidInCash = best.steps.some(({ part, version }) => part === "change" && version.units !== 0);
  const goods = sum(best.steps.flatMap(({ part, version }) => (part === "item" ? version.units : [])));
  if (units < 0 && (isPaidInCash || (goods > 0 && !best.steps.some(({ part }) => part === "discount"))))
    return doubted(field, "evidenceDisagrees");
  const isAddedTo = best.steps
    .slice(best.steps.indexOf(step) + 1)
    .some(
      ({ part, isCounted, version }) =>
        isCounted && version.units !== 0 && ["tax", "service", "tip", "discount"].includes(part),
    );
  if ((step.part === "subtotal" || step.part === "net") && isAddedTo) return doubted(field, "unclearLabel");
  if (hasBlankTipLine(paper, step)) return doubted(field, "tipMayBeWritten");
  const held = proofs.filter((proof) => copies.some((copy) => proof.includes(copy)));
  if (witness && (!isRepaired(shown) || held.length > 0))
    return proven(field, isRepaired(shown) ? "repaired" : witness.reason);
  // A tax table's sum is the total before rounding, and no rival to it.
  const rival = rivals.find(
    ({ total }) => total && !(total.entry.taxLine && Math.abs(total.version.units - units) <= 50),
  );
  const sumsFor = ({ steps, total }: Account) =>
    soundProofs(sumsIn(steps)).filter(
      (proof) =>
        proof.length > 2 && proof.some((one) => one.part === "total" && one.version.units === total?.version.units),
    ).length;
  // A label alone does not stand against two sums.
  const isOutweighed = rival && sumsFor(best) >= 2 && sumsFor(rival) === 0;
  if (rival && best.score - rival.score < CLEAR_LEAD && !isOutweighed) return doubted(field, "twoReadings");
  if (split && (split === "exactly" || copies[0]?.agrees !== false) && !isRepaired(shown))
    return proven(field, "sumsAgree");
  const isSummed = held.some((proof) => proof.length > 2);
  const followsSubtotal = best.steps.some(
    ({ part, isCounted }) => isCounted && (part === "subtotal" || part === "net"),
  );
  const isContradicted = copies[0]?.agrees === false && (followsSubtotal || !isSummed);
  if (isContradicted)
    return isSummed ? { ...field, state: "likely", reason: "sumsDisagree" } : doubted(field, "sumsDisagree");
  const isLabelled = copies.some(({ entry, part }) => entry.finality > 1 || part === "tendered");
  const isRestated = best.steps.some(
    ({ part, version, entry }) => version.units === units && (entry.scores[part] ?? 0) > 1 && part !== "item",
  );
  if (
    !isLabelled &&
    held.length < 2 &&
    !(isRestated && best.steps.some(({ part, agrees }) => part === "tendered" && agrees)) &&
    !(isRestated && isSummed)
  )
    return doubted(field, "unclearLabel");
  // A second printing does not vouch for a total that the items only come near.
  const isOnlyNear =
    !isSummed &&
    copies[0]?.agrees === undefined &&
    best.steps.filter((one) => one.part === "item" && one.version.units !== 0).length > 1 &&
    step.part === "total";
  if (isOnlyNear && field.state === "proven") return { ...field, state: "likely", reason: "sumsDisagree" };
  if (held.length > 0) return proven(field, isRepaired(shown) ? "repaired" : isSummed ? "sumsAgree" : "printedTwice");
  const fails = best.steps.some(({ agrees, part }) => agrees === false && (part === "total" || part === "change"));
  return fails && field.reason !== "repaired" && confidenceOf([shown.entry.figure]) < 1
    ? doubted(field, "sumsDisagree")
    : field;
}

function paymentMethodOf(paper: Paper, steps: Step[]): Field | undefined {
  const methods = ["card", "cash", "transfer"] as const;
  const paid = steps
    .filter(({ part, version }) => part === "tendered" && version.units !== 0)
    .flatMap(({ entry }) => entry.phrases);
  const after = paper.rows
    .slice(steps.at(0)?.entry.figure.row.index)
    .flatMap((row) => row.phrases.filter(({ letters, errors }) => letters > 3 && errors === 0));
  const phrase = paid.find((one) => hasRole(one, ...methods)) ?? after.find((one) => hasRole(one, "card"));
  const method = methods.find((one) => phrase?.roles.has(one));
  return phrase && method && fieldOf([phrase], method);
}

interface Circumstances {
  taxLines: TaxLine[];
  figures: Figures;
  /** Totals from QR codes and XML. */
  coded: Witness[];
  /** False chooses by labels alone, and only then checks the sums. */
  weighsSums: boolean;
}

export function sumsOf(paper: Paper, entries: Entry[], { taxLines, figures, coded, weighsSums }: Circumstances): Sums {
  const { places } = figures;
  const words = inWords(paper);
  const witnesses: Witness[] = words ? [...coded, { units: unitsOf(words.value), reason: "wordsAgree" }] : coded;
  const [lines, splits] = [distinctLines(taxLines), splitSums(entries)];
  const isSplit = (units: number) => splits.has(units) || tableMeets(lines, units);
  const accounts = balance(entries, places, weighsSums ? 1 : 0, (units) => {
    const agreeing = witnesses.filter((witness) => witness.units === units).length;
    return WITNESS_BONUS * agreeing + (tableMeets(lines, units) ? 2.5 : splits.has(units) ? 1.5 : 0);
  });
  const account = accounts[0] as Account;
  const { steps, total: charged } = account;
  const proofs = soundProofs(sumsIn(steps));
  const due = Math.abs(charged?.version.units ?? 0);
  const sign = (charged?.version.units ?? 0) < 0 ? -1 : 1;
  const all = (...parts: Part[]) =>
    steps.filter(
      (step) =>
        parts.includes(step.part) &&
        ((step.entry.scores[step.part] ?? 0) > 0 || proofs.some((proof) => proof.includes(step))),
    );
  const taxes = taxesOf(paper, account, taxLines, proofs, figures);
  const isTaxFitting =
    taxes.tax?.reason === "sumsAgree" &&
    !steps.some(({ part, isCounted }) => part === "tax" && isCounted) &&
    taxLines.length === 0;
  const end = charged ? steps.indexOf(charged) : steps.length;
  const lastItem = steps.findLastIndex(({ part }, index) => part === "item" && index < end);
  const adjustment = (part: Part, way?: 1 | -1) => {
    const counted = all(part).filter(({ isCounted }) => isCounted);
    const closing = all(part).filter((step) => steps.indexOf(step) > lastItem);
    return fieldOfSteps(counted.length > 0 ? counted : closing.slice(-1), proofs, places, way);
  };
  const sums = all("subtotal", "total").filter(
    (step) => step.version.units !== charged?.version.units || step.part === "subtotal",
  );
  const named = sums.filter(({ entry }) => entry.phrases.some((phrase) => hasRole(phrase, "subtotal")));
  const stated = [...named, ...sums, ...all("net")].filter(
    (step) => step.version.units !== 0 && steps.indexOf(step) > lastItem,
  );
  const subtotal =
    stated.find(({ isCounted }) => isCounted) ??
    stated.find(
      (step) =>
        named.includes(step) ||
        (step.part === "net" && isSplit(due) && all("exempt").every(({ version }) => version.units === 0)),
    );
  const repeated = all("total").filter(({ entry }) => entry.phrases.some((phrase) => hasRole(phrase, "subtotal")));
  const payments = all("tendered").filter(({ isCounted }) => isCounted);
  const isExact = splits.has(due) || Math.abs(lines.reduce((gross, line) => gross + line.grossUnits, 0)) === due;
  const split = isExact ? "exactly" : isSplit(due) || isTaxFitting ? "roughly" : undefined;
  const total = totalOf(paper, places, { accounts, proofs, witnesses, split: due === 0 ? undefined : split });
  const isGuess = !total || (total.reason === "unclearLabel" && proofs.length === 0);
  const fields: Fields = {
    subtotal: fieldOfSteps(subtotal ? [subtotal] : repeated.slice(0, 1), proofs, places),
    discount: adjustment("discount", 1),
    service: adjustment("service", sign),
    tip: adjustment("tip", sign),
    rounding: adjustment("rounding"),
    total: (isGuess ? (words ?? onlyPrice(entries, figures)) : undefined) ?? total,
    tendered: fieldOfSteps(payments, proofs, places, 1),
    change: fieldOfSteps(all("change").slice(0, 1), proofs, places, 1),
    paymentMethod: paymentMethodOf(paper, steps),
  };
  return { fields, steps, proofs, score: account.score, ...taxes };
}
