// Turns the hub's SmolLM2 (Llama weights in bfloat16) into an 8-bit GGUF for the tests, with no need of PyTorch.
// Usage: node write-gguf.js FOLDER OUT.gguf. The format: https://github.com/ggml-org/ggml/blob/master/docs/gguf.md
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [folder, out] = process.argv.slice(2);
const json = (name) => JSON.parse(readFileSync(join(folder, name), "utf8"));
const [config, tokenizer] = [json("config.json"), json("tokenizer.json")];

const ALIGNMENT = 32;
const BLOCK = 32;
const TENSOR_TYPE = { f32: 0, q8: 8 };
const TOKEN_TYPE = { normal: 1, control: 3 };
// biome-ignore format: a table
const NAMES = {
  embed_tokens: "token_embd", norm: "output_norm", input_layernorm: "attn_norm", post_attention_layernorm: "ffn_norm",
  q_proj: "attn_q", k_proj: "attn_k", v_proj: "attn_v", o_proj: "attn_output",
  gate_proj: "ffn_gate", up_proj: "ffn_up", down_proj: "ffn_down",
};

const bytesOf = (array) => Buffer.from(array.buffer);
const u32 = (value) => bytesOf(Uint32Array.of(value));
const u64 = (value) => bytesOf(BigUint64Array.of(BigInt(value)));
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const padded = (bytes) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

// Each gives a value's type number, then its bytes.
const whole = (value) => [4, u32(value)];
const signed = (value) => [5, u32(value)];
const real = (value) => [6, bytesOf(Float32Array.of(value))];
const text = (value) => [8, string(value)];
const list = (values) => [
  9,
  Buffer.concat([u32(values[0][0]), u64(values.length), ...values.map(([, bytes]) => bytes)]),
];

/** A positive number as the bits of a half float. */
function half(value) {
  const exponent = Math.max(-14, Math.floor(Math.log2(value)));
  return (exponent + 14) * 1024 + Math.round(value * 2 ** (10 - exponent));
}

function quantise(values) {
  const bytes = Buffer.alloc((values.length / BLOCK) * (BLOCK + 2));
  for (let from = 0, at = 0; from < values.length; from += BLOCK, at += BLOCK + 2) {
    let scale = 0;
    for (let i = 0; i < BLOCK; i++) scale = Math.max(scale, Math.abs(values[from + i]) / 127);
    bytes.writeUInt16LE(half(scale), at);
    for (let i = 0; i < BLOCK; i++) bytes[at + 2 + i] = Math.round(values[from + i] / scale);
  }
  return bytes;
}

/** llama.cpp rotates neighbouring rows of a head together, where the hub's layout pairs its two halves. */
function interleaveHeads(values, width) {
  const size = config.hidden_size / config.num_attention_heads;
  const result = new Float32Array(values.length);
  for (let row = 0; row < values.length / width; row++) {
    const within = row % size;
    const source = row - within + (within % 2) * (size / 2) + Math.floor(within / 2);
    result.set(values.subarray(source * width, (source + 1) * width), row * width);
  }
  return result;
}

function readTensors() {
  const file = readFileSync(join(folder, "model.safetensors"));
  const start = 8 + Number(file.readBigUInt64LE());
  const { __metadata__, ...index } = JSON.parse(file.toString("utf8", 8, start));
  return Object.entries(index).map(([name, { shape, data_offsets }]) => {
    const [, layer, part] = name.match(/^model\.(?:layers\.(\d+)\.)?(?:\w+\.)?(\w+)\.weight$/);
    const [from, to] = data_offsets.map((offset) => file.byteOffset + start + offset);
    const widened = new Uint32Array(new Uint16Array(file.buffer.slice(from, to))).map((bits) => bits << 16);
    const stored = new Float32Array(widened.buffer);
    const values = /^[qk]_proj$/.test(part) ? interleaveHeads(stored, shape[1]) : stored;
    const [type, bytes] = shape.length === 1 ? [TENSOR_TYPE.f32, bytesOf(values)] : [TENSOR_TYPE.q8, quantise(values)];
    return { name: `${layer ? `blk.${layer}.` : ""}${NAMES[part]}.weight`, shape, type, bytes: padded(bytes) };
  });
}

const tokens = Object.entries(tokenizer.model.vocab).sort((a, b) => a[1] - b[1]);
const controls = new Set(tokenizer.added_tokens.map(({ id }) => id));
const metadata = Object.entries({
  "general.architecture": text("llama"),
  "general.name": text("SmolLM2 135M Instruct"),
  "llama.block_count": whole(config.num_hidden_layers),
  "llama.context_length": whole(config.max_position_embeddings),
  "llama.embedding_length": whole(config.hidden_size),
  "llama.feed_forward_length": whole(config.intermediate_size),
  "llama.attention.head_count": whole(config.num_attention_heads),
  "llama.attention.head_count_kv": whole(config.num_key_value_heads),
  "llama.attention.layer_norm_rms_epsilon": real(config.rms_norm_eps),
  "llama.rope.freq_base": real(config.rope_theta),
  "tokenizer.ggml.model": text("gpt2"),
  "tokenizer.ggml.pre": text("smollm"),
  "tokenizer.ggml.tokens": list(tokens.map(([token]) => text(token))),
  "tokenizer.ggml.token_type": list(
    tokens.map(([, id]) => signed(TOKEN_TYPE[controls.has(id) ? "control" : "normal"])),
  ),
  "tokenizer.ggml.merges": list(tokenizer.model.merges.map((pair) => text([pair].flat().join(" ")))),
  "tokenizer.ggml.bos_token_id": whole(config.bos_token_id),
  "tokenizer.ggml.eos_token_id": whole(config.eos_token_id),
  "tokenizer.chat_template": text(json("tokenizer_config.json").chat_template),
});

const tensors = readTensors();
const head = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(metadata.length)];
for (const [key, [type, bytes]] of metadata) head.push(string(key), u32(type), bytes);
let offset = 0;
for (const { name, shape, type, bytes } of tensors) {
  head.push(string(name), u32(shape.length), ...shape.toReversed().map(u64), u32(type), u64(offset));
  offset += bytes.length;
}
writeFileSync(out, Buffer.concat([padded(Buffer.concat(head)), ...tensors.map(({ bytes }) => bytes)]));
