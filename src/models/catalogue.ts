import type { ModelName } from "./installed.ts";

/** A network in a repository of the model hub, as `inference.onnx` with `inference.yml` beside it. */
export interface HubNetwork {
  repository: string;
  revision: string;
  bytes: number;
  sha256: string;
}

export interface CatalogueEntry {
  name: ModelName;
  title: string;
  /** What installing it adds. */
  adds: string;
  licence: string;
  detector?: HubNetwork;
  recogniser: HubNetwork;
}

export const CATALOGUE: Record<ModelName, CatalogueEntry> = {
  "pp-ocr": {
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
  "pp-ocr-korean": {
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
};

export function downloadBytes({ detector, recogniser }: CatalogueEntry): number {
  return (detector?.bytes ?? 0) + recogniser.bytes;
}
