// What gives a document's country away, and what follows from it.
import type { DateOrder } from "../../domain/dates.ts";

export interface Country {
  currency: string;
  /** Its usual rates of tax, against which a tax with no printed rate is checked. */
  rates?: number[];
  /** Absent where tills print dates in more than one order. */
  order?: DateOrder;
  /** Its dialling code and its internet domain. */
  dial: string;
  domain: string;
  /** The language of its wordings; the first country of a language is the one assumed. */
  language?: string;
  /** Names of the country, its large towns, and its own taxes and registers. */
  words: string;
  /** Forms of its postcodes, telephone numbers and tax ids. */
  forms?: RegExp[];
}

const US_STATES =
  "A[LKZR]|C[AOT]|D[CE]|FL|GA|HI|I[DLNA]|K[SY]|LA|M[EDAINSOT]|N[EVHJMYCD]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[TA]|W[AVIY]";
const NORTH_AMERICAN_PHONE = /(?:\(\d{3}\)[ -]?|\b[2-9]\d\d[-. ])\d{3} ?[-.] ?\d{4}\b/;

// biome-ignore format: a table
export const COUNTRIES: Record<string, Country> = {
  US: { currency: "USD", order: "mdy", dial: "1", domain: "us", words: "USA|United States|Sales Tax|Gratuity|California|Florida|Texas|New York|Illinois|Ohio|Michigan|Virginia|Arizona|Nevada|Colorado|Oregon|Pennsylvania|Massachusetts|New Jersey|Carolina|Hawaii|Chicago|Las Vegas|Los Angeles|San Francisco|Boston|Seattle|Miami|Brooklyn|Blvd|Pkwy|Hwy", forms: [new RegExp(String.raw`[a-z][.,]? ?\b(?:${US_STATES})[.,]? *\d{5}(?:-\d{4})?\s*$`, "im"), new RegExp(String.raw`[A-Za-z], ?(?:${US_STATES})\b`), NORTH_AMERICAN_PHONE] },
  CA: { currency: "CAD", rates: [5, 6, 7, 9.975, 13, 14, 15], dial: "1", domain: "ca", words: "Canada|HST|PST|QST|TPS|TVQ|TVH|Interac|Ontario|Qu[eé]bec|Toronto|Montr[eé]al|Vancouver|Calgary|Ottawa|Alberta", forms: [/\b[ABCEGHJ-NPRSTVXY]\d[A-Z] ?\d[A-Z]\d\b/, /\d ?RT ?000\d/, /[A-Za-z], ?(?:ON|BC|QC|AB|MB|NS)\b/, NORTH_AMERICAN_PHONE] },
  GB: { currency: "GBP", rates: [5, 20], order: "dmy", dial: "44", domain: "uk", words: "United Kingdom|UK|England|Scotland|London|Manchester|Leeds|Birmingham|Glasgow|Edinburgh|Bristol|Liverpool", forms: [/\b[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}\b/, /\bGB ?\d{3} ?\d{4} ?\d\d|VAT \D{0,12}\d{3} ?\d{4} ?\d\d\b/, /£ ?\d/] },
  IE: { currency: "EUR", rates: [9, 13.5, 23], order: "dmy", dial: "353", domain: "ie", words: "Ireland|Dublin|Galway|Limerick", forms: [/(?:\bIE|VAT.{0,9}) ?\d{7}[A-W]{1,2}\b/i] },
  AU: { currency: "AUD", rates: [10], order: "dmy", dial: "61", domain: "au", words: "Australia|ABN|Pty|EFTPOS|Sydney|Melbourne|Brisbane|Adelaide", forms: [/\b(?:NSW|VIC|QLD|TAS|ACT),? \d{4}\b/] },
  NZ: { currency: "NZD", rates: [15], order: "dmy", dial: "64", domain: "nz", words: "New Zealand|EFTPOS|Auckland|Wellington|Christchurch" },
  SG: { currency: "SGD", rates: [7, 8, 9], order: "dmy", dial: "65", domain: "sg", words: "Singapore|Pte|UEN|NETS", forms: [/Singapore ?\d{6}/i] },
  MY: { currency: "MYR", rates: [6], order: "dmy", dial: "60", domain: "my", words: "Malaysia|Sdn|Bhd|Kuala Lumpur|Selangor|Johor|Penang|Perak|Melaka|Pahang|Sabah|Sarawak|Taman|Petaling|Shah Alam|Bandar", forms: [/(?<![\w/])RM\s?\d|\(RM\)/, /\b\d{5,7}-[A-Z]\b/] },
  ID: { currency: "IDR", rates: [10, 11], order: "dmy", dial: "62", domain: "id", language: "id", words: "Indonesia|Jakarta|Surabaya|Bandung|Bali|NPWP|PPN|PB1|Kembali|Kembalian", forms: [/\bRp\.? ?\d/] },
  IN: { currency: "INR", order: "dmy", dial: "91", domain: "in", words: "India|GSTIN|CGST|SGST|Pvt|Mumbai|Delhi|Bangalore|Bengaluru|Chennai|Hyderabad|Kolkata|Pune", forms: [/\bRs\.? ?\d|₹/] },
  HK: { currency: "HKD", order: "dmy", dial: "852", domain: "hk", words: "Hong Kong|HK|Kowloon|Octopus", forms: [/香港|九龍|八達通/, /[號餘額總貨數]/] },
  TW: { currency: "TWD", order: "ymd", dial: "886", domain: "tw", words: "Taiwan|Taipei", forms: [/[台臺]北|統一?編/, /NT\$/] },
  CN: { currency: "CNY", order: "ymd", dial: "86", domain: "cn", language: "zh", words: "China|Beijing|Shanghai|Shenzhen|RMB", forms: [/([单额价计号银税费时间]).*(?!\1)[单额价计号银税费时间]/s] },
  JP: { currency: "JPY", rates: [8, 10], order: "ymd", dial: "81", domain: "jp", words: "Japan|Tokyo|Osaka", forms: [/[ぁ-んァ-ン]{3}/, /消費税|領収|\d円/] },
  KR: { currency: "KRW", rates: [10], order: "ymd", dial: "82", domain: "kr", language: "ko", words: "Korea|Seoul", forms: [/[가-힣]{3}/, /(?<![\d-])\d{3}-\d\d-\d{5}(?![\d-])/] },
  DE: { currency: "EUR", rates: [7, 19], order: "dmy", dial: "49", domain: "de", language: "de", words: "Deutschland|Germany|Berlin|Hamburg|München|Köln|Frankfurt|Girocard|TSE|Steuernummer", forms: [/\bDE ?\d{3}[ .]?\d{3}[ .]?\d{3}\b/] },
  AT: { currency: "EUR", rates: [10, 13, 20], order: "dmy", dial: "43", domain: "at", language: "de", words: "Österreich|Austria|Wien|Graz|Linz|Salzburg|Innsbruck", forms: [/\bATU ?\d{8}/] },
  CH: { currency: "CHF", rates: [2.6, 3.8, 7.7, 8.1], order: "dmy", dial: "41", domain: "ch", language: "de", words: "Schweiz|Suisse|Switzerland|Zürich|Genève|Basel|Bern|Lausanne|Luzern|CHF", forms: [/\bCHE[- ]?\d{3}/] },
  FR: { currency: "EUR", rates: [5.5, 10, 20], order: "dmy", dial: "33", domain: "fr", language: "fr", words: "France|Paris|Lyon|Marseille|SIRET|RCS|Cedex" },
  BE: { currency: "EUR", rates: [6, 12, 21], order: "dmy", dial: "32", domain: "be", words: "Belgi[eë]|Belgique|Bruxelles|Brussel|Antwerpen|Bancontact", forms: [/\bBE ?0\d{3}/] },
  NL: { currency: "EUR", rates: [9, 21], order: "dmy", dial: "31", domain: "nl", language: "nl", words: "Nederland|Amsterdam|Rotterdam|Utrecht|KvK", forms: [/\bNL ?\d{9}B/] },
  ES: { currency: "EUR", rates: [4, 10, 21], order: "dmy", dial: "34", domain: "es", language: "es", words: "España|Spain|Madrid|Barcelona|Valencia|Sevilla|CIF" },
  MX: { currency: "MXN", rates: [16], order: "dmy", dial: "52", domain: "mx", language: "es", words: "México|RFC|CDMX|Guadalajara|Monterrey|Canc[uú]n|Pesos", forms: [/de C\.? ?V\b/i] },
  IT: { currency: "EUR", rates: [4, 10, 22], order: "dmy", dial: "39", domain: "it", language: "it", words: "Italia|Milano|Napoli|Torino|Firenze" },
  PT: { currency: "EUR", rates: [6, 13, 23], order: "dmy", dial: "351", domain: "pt", language: "pt", words: "Portugal|Lisboa|Porto|ATCUD|Multibanco" },
  BR: { currency: "BRL", order: "dmy", dial: "55", domain: "br", language: "pt", words: "Brasil|CNPJ|CPF|São Paulo", forms: [/R\$/] },
  SE: { currency: "SEK", rates: [6, 12, 25], order: "ymd", dial: "46", domain: "se", language: "sv", words: "Sverige|Sweden|Stockholm|Göteborg|Malmö|Kvitto" },
  DK: { currency: "DKK", rates: [25], order: "dmy", dial: "45", domain: "dk", language: "sv", words: "Danmark|Denmark|København|CVR|Dankort|Heraf" },
  NO: { currency: "NOK", rates: [12, 15, 25], order: "dmy", dial: "47", domain: "no", language: "sv", words: "Norge|Norway|Oslo|MVA|Foretaksregisteret" },
  FI: { currency: "EUR", order: "dmy", dial: "358", domain: "fi", words: "Suomi|Finland|Helsinki|ALV|Yhteensä" },
  PL: { currency: "PLN", rates: [5, 8, 23], order: "dmy", dial: "48", domain: "pl", language: "pl", words: "Polska|Warszawa|Kraków|PTU|Fiskalny" },
  CZ: { currency: "CZK", rates: [12, 15, 21], order: "dmy", dial: "420", domain: "cz", language: "cs", words: "Praha|Brno|Ostrava|DPH", forms: [/\bCZ ?\d{8}/] },
  HU: { currency: "HUF", order: "ymd", dial: "36", domain: "hu", words: "Magyarország|Budapest|Kft|Nyugta|Összesen|Adószám" },
  HR: { currency: "EUR", rates: [5, 13, 25], order: "dmy", dial: "385", domain: "hr", language: "hr", words: "Hrvatska|Zagreb|Dubrovnik|Kuna|OIB|PDV|Ukupno" },
  GR: { currency: "EUR", rates: [6, 13, 24], order: "dmy", dial: "30", domain: "gr", words: "Greece|Athens|Thessaloniki", forms: [/[AΑ]\.?[Φ\uFFFD]\.?[MΜ]\.?:? ?\d{9}\b/] },
  SI: { currency: "EUR", rates: [9.5, 22], order: "dmy", dial: "386", domain: "si", words: "Slovenija|Ljubljana|DDV|Skupaj", forms: [/\bSI ?\d{8}\b/] },
  EE: { currency: "EUR", rates: [9, 20, 22, 24], order: "dmy", dial: "372", domain: "ee", language: "et", words: "Eesti|Estonia|Tallinn|KMKR", forms: [/\bEE ?\d{9}\b/] },
  LT: { currency: "EUR", rates: [9, 21], order: "ymd", dial: "370", domain: "lt", language: "lt", words: "Lietuva|Vilnius|Kaunas|PVM", forms: [/\bLT ?\d{9}(?:\d{3})?\b/] },
  AE: { currency: "AED", rates: [5], order: "dmy", dial: "971", domain: "ae", words: "UAE|Dubai|Abu Dhabi|TRN" },
  ZA: { currency: "ZAR", rates: [15], order: "dmy", dial: "27", domain: "za", words: "South Africa|Cape Town|Johannesburg" },
  PH: { currency: "PHP", rates: [12], order: "mdy", dial: "63", domain: "ph", words: "Philippines|Manila|Makati|Quezon|Cebu|VATable" },
  TH: { currency: "THB", rates: [7], order: "dmy", dial: "66", domain: "th", words: "Thailand|Bangkok|Baht" },
};

/** Signs that several currencies share list them all, the commonest first. */
// biome-ignore format: a table
export const CURRENCY_SIGNS: Record<string, string[]> = {
  "€": ["EUR"], Euro: ["EUR"], EURO: ["EUR"], "£": ["GBP"], "₩": ["KRW"], 원: ["KRW"], "₹": ["INR"], Rs: ["INR"],
  "฿": ["THB"], "₱": ["PHP"], "₺": ["TRY"], zł: ["PLN"], Kč: ["CZK"], Kc: ["CZK"], Ft: ["HUF"], kn: ["HRK"], Kn: ["HRK"],
  KN: ["HRK"], Kuna: ["HRK"], RM: ["MYR"], Rp: ["IDR"], RMB: ["CNY"], 円: ["JPY"], "R$": ["BRL"], "US$": ["USD"], "HK$": ["HKD"],
  "S$": ["SGD"], "NT$": ["TWD"], "A$": ["AUD"], "C$": ["CAD"], "CA$": ["CAD"], "NZ$": ["NZD"], Fr: ["CHF"],
  $: ["USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "TWD"], "¥": ["CNY", "JPY"], 元: ["CNY", "TWD", "HKD"],
  kr: ["SEK", "DKK", "NOK"], Kr: ["SEK", "DKK", "NOK"],
};

export const CURRENCY_CODES = [
  ...new Set(Object.values(COUNTRIES).map(({ currency }) => currency)),
  ..."HRK RON BGN ISK ILS SAR QAR KWD BHD OMR JOD EGP KES NGN VND RUB UAH CLP ARS".split(" "),
];
