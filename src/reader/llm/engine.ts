// The only place that loads llama.cpp. It runs in the language model's worker.
import { stat } from "node:fs/promises";
import { availableParallelism, totalmem } from "node:os";
import type { ChatHistoryItem, ChatWrapper, Llama, LlamaContextSequence, Token } from "node-llama-cpp";
import { Failure } from "../../domain/failure.ts";
import { isGguf, memoryNeeded } from "../../models/language.ts";
import { CONTEXT_TOKENS, type Completion, type Processor, type Prompt } from "./messages.ts";

type Library = typeof import("node-llama-cpp");

export interface Runtime {
  library: Library;
  llama: Llama;
  processor: Processor;
}

export async function loadRuntime(useGpu: boolean): Promise<Runtime> {
  try {
    const library = await import("node-llama-cpp");
    // Left to itself it would download llama.cpp's source and compile it.
    const offline = { build: "never", skipDownload: true, progressLogs: false } as const;
    const llama = await library.getLlama({
      ...offline,
      gpu: useGpu && "auto",
      logLevel: library.LlamaLogLevel.disabled,
    });
    const processor = llama.gpu ? `${llama.gpu} (${(await llama.getGpuDeviceNames()).join(", ")})` : "cpu";
    // llama.cpp's threads spin while they wait, so one that has to share its core makes all many times slower.
    llama.maxThreads = Math.max(1, Math.min(llama.cpuMathCores, availableParallelism() - 1));
    return { library, llama, processor };
  } catch (cause) {
    const message = "llama.cpp, which runs language models, is not installed or does not work on this computer.";
    throw new Failure("no-runtime", message, { cause });
  }
}

const gigabytes = (bytes: number) => `${(bytes / 1e9).toFixed(1)} GB`;

/** Refuses at once what would otherwise fail, or swap, only after a long wait. */
export async function checkModelFile(path: string): Promise<void> {
  if (!(await isGguf(path))) throw new Failure("model-damaged", `${path} is missing or is not a GGUF file.`);
  const needed = memoryNeeded((await stat(path)).size);
  if (needed <= totalmem()) return;
  const sizes = `needs about ${gigabytes(needed)} of memory, and this computer has ${gigabytes(totalmem())}`;
  throw new Failure("model-too-large", `The language model ${path} ${sizes}.`);
}

export class Engine {
  readonly #runtime: Runtime;
  readonly #sequence: LlamaContextSequence;
  readonly #wrapper: ChatWrapper;

  static async open(runtime: Runtime, path: string): Promise<Engine> {
    try {
      const model = await runtime.llama.loadModel({ modelPath: path });
      const contextSize = Math.min(CONTEXT_TOKENS, model.trainContextSize);
      const context = await model.createContext({ contextSize, threads: runtime.llama.maxThreads });
      return new Engine(runtime, context.getSequence());
    } catch (cause) {
      if (cause instanceof runtime.library.InsufficientMemoryError) {
        throw new Failure("model-too-large", `There is not enough free memory for the language model ${path}.`);
      }
      const message = `The language model ${path} is damaged, cut off, or of a kind that this version cannot run.`;
      throw new Failure("model-damaged", message, { cause });
    }
  }

  private constructor(runtime: Runtime, sequence: LlamaContextSequence) {
    this.#runtime = runtime;
    this.#sequence = sequence;
    const noThinking = { qwen: { thoughts: "discourage" }, gemma4: { reasoning: false } } as const;
    this.#wrapper = runtime.library.resolveChatWrapper(sequence.model, {
      customWrapperSettings: { ...noThinking, jinjaTemplate: { reasoning: false } },
      warningLogs: false,
    });
  }

  async complete(prompt: Prompt): Promise<Completion> {
    const sequence = this.#sequence;
    const tokens = this.#tokensOf(prompt);
    if (tokens.length + prompt.maxTokens >= sequence.contextSize) {
      throw new Failure("tooLarge", "The page is too long for this language model's context.");
    }
    // The last token is always evaluated, since that is what gives the first of the answer.
    await sequence.adaptStateToTokens(tokens.slice(0, -1), false);
    const evaluatedTokens = tokens.length - sequence.nextTokenIndex;
    if (sequence.needsCheckpoints) await this.#markEndOfPage(prompt, tokens);

    const grammar = prompt.grammar && (await this.#runtime.llama.createGrammar({ grammar: prompt.grammar }));
    const { model } = sequence;
    const grammarEvaluationState = grammar
      ? new this.#runtime.library.LlamaGrammarEvaluationState({ model, grammar })
      : undefined;
    const written: Token[] = [];
    let text = "";
    const greedy = { temperature: 0, grammarEvaluationState };
    for await (const token of sequence.evaluate(tokens.slice(sequence.nextTokenIndex), greedy)) {
      written.push(token);
      text = model.detokenize(written, false, tokens);
      if (written.length >= prompt.maxTokens || prompt.stop?.test(text)) break;
    }
    return { text, evaluatedTokens, writtenTokens: written.length };
  }

  /** A model with recurrent layers, such as Qwen3.5, can go back only to a state that was saved. */
  async #markEndOfPage(prompt: Prompt, tokens: Token[]): Promise<void> {
    const unasked = this.#tokensOf({ ...prompt, question: "", lead: "" });
    const end = unasked.findIndex((token, index) => token !== tokens[index]);
    if (end <= this.#sequence.nextTokenIndex) return;
    await this.#sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(this.#sequence.nextTokenIndex, end));
    await this.#sequence.takeCheckpoint();
  }

  /** The wrapper tokenises our strings as plain text, so a page cannot spell out the token that ends a turn. */
  #tokensOf({ system, examples, page, question, lead }: Prompt): Token[] {
    const turn = (user: string, model: string): ChatHistoryItem[] => [
      { type: "user", text: user },
      { type: "model", response: [model] },
    ];
    const chatHistory: ChatHistoryItem[] = [
      { type: "system", text: system },
      ...examples.flatMap(({ user, model }) => turn(user, model)),
      ...turn(`${page}\n\n${question}`, lead),
    ];
    return this.#wrapper.generateContextState({ chatHistory }).contextText.tokenize(this.#sequence.model.tokenizer);
  }
}
