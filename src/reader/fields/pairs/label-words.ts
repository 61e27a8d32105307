// English words that labels on forms are made of, and that values seldom hold. The wordings know those of trade papers.

// biome-ignore format: a table
const LABEL_WORDS = new Set(`
  account acct address age agency amount applicable approval approved attention attn author base brand budget by case
  category cc circulation city class client code color colour comment company contact copies cost country county customer
  date deadline department dept description destination dimension director division due duration email estimate event
  expiration extension facility facsimile fax file firm format frequency from group height id initial instruction issue
  issued item leader length location manager manufacturer market material method model name no note number objective order
  organization page period permit phone position price product project purpose qty quantity rate re reason received
  recipient ref reference region remark request requested required result sample schedule score sender sex signature signed
  size source specification state status subject summary supervisor supplier tel telephone term time title to total type
  unit value vendor version volume weight width year zip
`.trim().split(/\s+/));
const JOINING = /^(?:of|the|or|and|for|in|on|per|s)$/;

/** From 0 to 1. A label ends in its noun, as in "Project leader", or puts it before an "of". */
export function labelWording(text: string): number {
  const all =
    text
      .toLowerCase()
      .replace(/\(.*?(?:\)|$)/g, "")
      .match(/\p{L}+|#/gu) ?? [];
  const isLabelWord = (word = "") => word === "#" || LABEL_WORDS.has(word) || LABEL_WORDS.has(word.replace(/s$/, ""));
  const words = all.filter((word) => !JOINING.test(word));
  const noun = all[1] === "of" ? all[0] : words.at(-1);
  return (Number(isLabelWord(noun)) + words.filter(isLabelWord).length / (words.length || 1)) / 2;
}
