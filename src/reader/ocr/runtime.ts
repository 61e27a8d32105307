// The only place that loads ONNX Runtime. Its `run` blocks the thread, so this belongs in worker processes alone.
import type { InferenceSession } from "onnxruntime-node";
import { Failure } from "../../domain/failure.ts";

type Runtime = typeof import("onnxruntime-node");

export interface Network {
  /** Feeds the network's one input, and gives its outputs by name. */
  run(input: Float32Array | Uint8Array, shape: number[]): Promise<InferenceSession.OnnxValueMapType>;
  close(): Promise<void>;
}

export async function loadRuntime(): Promise<Runtime> {
  // Official builds report to Microsoft from native code unless this is set before the library loads.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  try {
    return await import("onnxruntime-node");
  } catch (cause) {
    throw new Failure("no-runtime", explainMissingRuntime(process.platform, process.arch), { cause });
  }
}

export function explainMissingRuntime(platform: string, arch: string): string {
  const hasBinary = ["linux-x64", "linux-arm64", "win32-x64", "win32-arm64", "darwin-arm64"].includes(
    `${platform}-${arch}`,
  );
  if (!hasBinary) {
    const computer = platform === "darwin" ? "Macs with an Intel processor" : `${platform} on ${arch}`;
    return `Counterfoil reads scans with ONNX Runtime, which is not made for ${computer}.`;
  }
  const cure = platform === "win32" ? "Install Microsoft's Visual C++ Redistributable" : "Install Counterfoil again";
  return `ONNX Runtime, with which Counterfoil reads scans, could not be loaded. ${cure}.`;
}

async function openSession(
  path: string,
  threads: number,
  options: InferenceSession.SessionOptions = {},
): Promise<InferenceSession> {
  const runtime = await loadRuntime();
  try {
    return await runtime.InferenceSession.create(path, {
      intraOpNumThreads: threads,
      interOpNumThreads: 1,
      // The arena and the memory plan both grow with each new input shape and never shrink.
      enableCpuMemArena: false,
      enableMemPattern: false,
      logSeverityLevel: 3,
      // A thread that spins between runs takes a core from the other workers.
      extra: { session: { force_spinning_stop: "1" } },
      ...options,
    });
  } catch (cause) {
    throw new Failure("model-damaged", `The model ${path} is damaged or missing. Install it again.`, { cause });
  }
}

export async function openNetwork(
  path: string,
  threads: number,
  options?: InferenceSession.SessionOptions,
): Promise<Network> {
  const { Tensor } = await loadRuntime();
  const session = await openSession(path, threads, options);
  const [inputName = ""] = session.inputNames;
  return {
    run: (input, shape) =>
      session.run({
        [inputName]: input instanceof Uint8Array ? new Tensor("uint8", input, shape) : new Tensor(input, shape),
      }),
    close: () => session.release(),
  };
}
