import type { ModelName } from "./installed.ts";

export interface HubFile {
  repository: string;
  revision: string;
  bytes: number;
  sha256: string;
}

interface Described {
  title: string;
  /** What installing it adds. */
  adds: string;
  licence: string;
}

/** Each network is `inference.onnx` in its repository, with `inference.yml` beside it. */
export interface OcrEntry extends Described {
  name: ModelName;
  detector?: HubFile;
  recogniser: HubFile;
}

export interface LanguageEntry extends Described {
  name: string;
  gguf: HubFile & { file: string };
}

export type CatalogueEntry = OcrEntry | LanguageEntry;

function qwen(size: string, adds: string, pin: Omit<HubFile, "repository">): LanguageEntry {
  const gguf = { repository: `unsloth/Qwen3.5-${size}-GGUF`, file: `Qwen3.5-${size}-Q4_K_M.gguf`, ...pin };
  return { name: `qwen3.5-${size.toLowerCase()}`, title: `Qwen3.5 ${size}`, adds, licence: "Apache-2.0", gguf };
}

/** Of several language models that are installed, the earliest here is used unless the user picks another. */
export const CATALOGUE: CatalogueEntry[] = [
  {
    name: "pp-ocr",
    title: "PP-OCRv6 small",
    adds: "A second reading of doubtful lines and of hard photos, in Latin scripts, Chinese and Japanese.",
    licence: "Apache-2.0",
    detector: {
      repository: "PaddlePaddle/PP-OCRv6_small_det_onnx",
      revision: "28fe5895c24fd108c19eb3e8479f4ab385fbfc62",
      bytes: 9_880_512,
      sha256: "d73e0058b7a8086bbd57f3d10b8bcd4ff95363f67e06e2762b5e814fe9c9410e",
    },
    recogniser: {
      repository: "PaddlePaddle/PP-OCRv6_small_rec_onnx",
      revision: "b8f84f0b80c529de40b4fbb3544b84fa7233a513",
      bytes: 21_159_378,
      sha256: "5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634",
    },
  },
  {
    name: "pp-ocr-korean",
    title: "PP-OCRv5 Korean",
    adds: "A second reading of doubtful lines in Korean.",
    licence: "Apache-2.0",
    recogniser: {
      repository: "PaddlePaddle/korean_PP-OCRv5_mobile_rec_onnx",
      revision: "5c6f574b8e2230adf4287b33e736d71b9fabd28e",
      bytes: 13_418_787,
      sha256: "92f0b7785e64fc9090106a241cf4c1eb97472824558272751b88a2a4476d3a08",
    },
  },
  qwen("2B", "A second opinion on doubtful fields, fields of your own, and categories. Sized for an office laptop.", {
    revision: "f6d5376be1edb4d416d56da11e5397a961aca8ae",
    bytes: 1_280_835_840,
    sha256: "aaf42c8b7c3cab2bf3d69c355048d4a0ee9973d48f16c731c0520ee914699223",
  }),
  qwen("4B", "The same from a larger model, for a computer with a graphics card.", {
    revision: "main",
    bytes: 2_740_937_888,
    sha256: "00fe7986ff5f6b463e62455821146049db6f9313603938a70800d1fb69ef11a4",
  }),
  qwen("0.8B", "The same from a smaller model, for a computer with little memory.", {
    revision: "main",
    bytes: 532_517_120,
    sha256: "bd258782e35f7f458f8aced1adc053e6e92e89bc735ba3be89d38a06121dc517",
  }),
];

export function downloadBytes(entry: CatalogueEntry): number {
  return "gguf" in entry ? entry.gguf.bytes : (entry.detector?.bytes ?? 0) + entry.recogniser.bytes;
}
