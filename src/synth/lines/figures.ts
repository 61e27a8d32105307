// Amounts, dates and codes with every digit random, so that a recogniser learns to read them and not to guess.
import type { Random } from "../random.ts";

const CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const SIGNS = [..."$$$$$€€€££¥¥₩₹", "RM", "Rp", "Rp.", "EUR ", "CHF ", "HK$", "kr "];
const SUFFIXES = [
  " €",
  "€",
  " A",
  " B",
  " T",
  " F",
  "-",
  " EUR",
  " zł",
  " Kč",
  " kr",
  "%",
  "*",
  " SR",
  "T",
  " x",
  ",-",
];
const UNITS = "g kg ml mL mg L l oz OZ lb LB G KG ML cm mm m² pcs PCS St Stk IU μg °C pk PK CT x X".split(" ");
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec Mai Okt Dez Mär".split(" ");

/** `#` becomes a digit, `A` a capital, `a` a small letter and `?` a digit or a capital. */
export function fillPattern(pattern: string, random: Random): string {
  return pattern.replace(/[#Aa?]/g, (slot) => {
    if (slot === "#" || (slot === "?" && random.chance(0.6))) return String(random.integer(0, 9));
    return slot === "a" ? random.pick(CAPITALS).toLowerCase() : random.pick(CAPITALS);
  });
}

export function amount(random: Random): string {
  const whole = String(Math.floor(10 ** random.between(-0.4, random.chance(0.8) ? 2.6 : 6.5)));
  const [mark, group] = random.chance(0.68) ? [".", ","] : [",", "."];
  const fraction = random.chance(0.3)
    ? "00"
    : fillPattern(random.chance(0.9) ? "##" : random.pick(["###", "####"]), random);
  const grouped = (digits: string) => (random.chance(0.75) ? digits.replace(/\B(?=(\d{3})+$)/g, group) : digits);
  const figure = random.chance(0.15)
    ? grouped(whole + random.pick(["000", "00", "0", "500"]))
    : grouped(whole) + mark + fraction;
  const signed = (random.chance(0.07) ? "-" : "") + (random.chance(0.25) ? random.pick(SIGNS) : "") + figure;
  return random.chance(0.15) ? signed + random.pick(SUFFIXES) : signed;
}

export function dateParts(random: Random): [year: string, month: string, day: string] {
  const pad = random.chance(0.8) ? 2 : 1;
  const part = (most: number) => String(random.integer(1, most)).padStart(pad, "0");
  return [String(random.integer(2005, 2039)), part(12), part(31)];
}

function date(random: Random): string {
  const [year, month, day] = dateParts(random);
  const shortYear = random.chance(0.4) ? year.slice(2) : year;
  if (random.chance(0.12)) return [day, random.pick(MONTHS), shortYear].join(random.pick([" ", "-", ""]));
  const parts = random.pick([
    [year, month, day],
    [day, month, shortYear],
    [month, day, shortYear],
  ]);
  return parts.join(random.pick("///--.."));
}

function time(random: Random): string {
  const sixty = () => String(random.integer(0, 59)).padStart(2, "0");
  const clock = `${String(random.integer(0, 23)).padStart(random.integer(1, 2), "0")}:${sixty()}`;
  return clock + (random.chance(0.4) ? `:${sixty()}` : "") + random.pick(["", "", "", " PM", " AM", "PM", " pm", "am"]);
}

export function code(random: Random): string {
  const run = (slot: string, least: number, most: number) => slot.repeat(random.integer(least, most));
  const pattern = random.pick([
    run("#", 1, 4),
    run("#", 3, 13),
    run("#", 5, 9),
    run("A", 1, 3) + run("#", 3, 9),
    run("?", 4, 11),
    run("#", 2, 6) + run("A", 1, 2) + run("#", 0, 4),
    run("?", 1, 5) + random.pick("-/.:_") + run("#", 2, 6),
    run("0", 1, 5) + run("#", 1, 5),
    run(random.pick("*X*x"), 3, 10) + run("#", 4, 4),
    random.pick(["(###) ###-####", "###-###-####", "##-#### ####", "+## ### #####", "###-##-#####", "(######-A)"]),
  ]);
  return (random.chance(0.08) ? "#" : "") + fillPattern(pattern, random);
}

export function measure(random: Random): string {
  const size = random.chance(0.3)
    ? fillPattern(random.pick(["#.#", "0.##", "#,#", "#.###"]), random)
    : random.integer(1, 500);
  return size + random.pick(["", "", " "]) + random.pick(UNITS);
}

export function figure(random: Random): string {
  const count = () => String(random.integer(1, random.chance(0.7) ? 4 : 99));
  const price = () => `${count()}${random.pick([" x ", " X ", " @ ", "x", " × ", " * ", "@"])}${amount(random)}`;
  const makers = [
    [amount, 9],
    [code, 6],
    [date, 2.5],
    [time, 1.5],
    [measure, 1.5],
    [count, 2],
    [price, 1],
  ] as const;
  return random.weighted<(random: Random) => string>(makers)(random);
}
