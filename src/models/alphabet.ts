// A PP-OCR recogniser's alphabet: in inference.yml beside the maker's export, or in the ONNX file's own metadata.
import { parse } from "yaml";
import { z } from "zod";

const settingsSchema = z.object({
  PostProcess: z.object({ name: z.string().optional(), character_dict: z.array(z.string()).optional() }),
});

/** What the maker's inference.yml says of its model, or nothing if the text is not such a file. */
export function readSettings(text: string): { isDetector: boolean; alphabet?: string[] } | undefined {
  try {
    // Under the failsafe schema every scalar is text: the symbols 0 and ~ must not become a number and null.
    const { PostProcess } = settingsSchema.parse(parse(text, { schema: "failsafe", logLevel: "error" }));
    return { isDetector: PostProcess.name === "DBPostProcess", alphabet: PostProcess.character_dict };
  } catch {
    return undefined;
  }
}

// Field numbers and wire types, from onnx.proto and the Protocol Buffers encoding.
const MODEL_GRAPH = 7;
const MODEL_METADATA = 14;
const ENTRY_KEY = 1;
const ENTRY_VALUE = 2;
const WIRE_NUMBER = 0;
const WIRE_BYTES = 2;

/** The length-prefixed fields at the top of a message, or nothing if it is cut off or is no message. */
function readFields(message: Buffer): { field: number; bytes: Buffer }[] | undefined {
  const fields = [];
  let at = 0;
  const readNumber = () => {
    let value = 0;
    for (let scale = 1, byte = 128; byte >= 128; scale *= 128) {
      byte = message[at++] ?? 0;
      value += (byte % 128) * scale;
    }
    return value;
  };
  while (at < message.length) {
    const [tag, value] = [readNumber(), readNumber()];
    if (tag % 8 === WIRE_BYTES) {
      fields.push({ field: Math.floor(tag / 8), bytes: message.subarray(at, at + value) });
      at += value;
    } else if (tag % 8 !== WIRE_NUMBER) return undefined;
  }
  return at === message.length ? fields : undefined;
}

/** Nothing if the bytes are not a whole ONNX model. ONNX Runtime's Node binding gives no access to metadata. */
export function inspectOnnx(model: Buffer): { alphabet?: string[] } | undefined {
  const fields = readFields(model);
  if (!fields?.some(({ field }) => field === MODEL_GRAPH)) return undefined;
  for (const { bytes } of fields.filter(({ field }) => field === MODEL_METADATA)) {
    const entry = readFields(bytes);
    const part = (number: number) => entry?.find(({ field }) => field === number)?.bytes.toString();
    // Some symbols look blank, so no line is trimmed or dropped.
    if (part(ENTRY_KEY) === "character")
      return {
        alphabet: part(ENTRY_VALUE)
          ?.replace(/\r?\n$/, "")
          .split(/\r?\n/),
      };
  }
  return {};
}
