// HEIC, which the libvips that ships with sharp leaves out.
import { createRequire } from "node:module";
import { checkPixels, damaged } from "./limits.ts";
import { type Pages, pagesOfPictures, type Size } from "./pages.ts";
import { rasterFromRgba } from "./pictures.ts";

/** The hand-written part of libheif-js, which its own declarations leave out. */
interface HeifImage {
  get_width(): number;
  get_height(): number;
  is_primary(): boolean;
  display(target: Size & { data: Uint8Array }, done: (result: unknown) => void): void;
  free(): void;
}

interface Libheif {
  HeifDecoder: new () => { decoder: unknown; decode(bytes: Uint8Array): HeifImage[] };
  heif_context_free(context: unknown): void;
}

const libheif: Libheif = createRequire(import.meta.url)("libheif-js/wasm-bundle");

/** The primary picture, turned as the file says. The others are a burst's rejects. */
export function openHeic(bytes: Buffer): Pages {
  const decoder = new libheif.HeifDecoder();
  const images = decoder.decode(bytes);
  const close = () => {
    for (const image of images) image.free();
    libheif.heif_context_free(decoder.decoder);
  };
  try {
    const image = images.find((candidate) => candidate.is_primary()) ?? images[0];
    if (!image) throw damaged("picture");
    const fullSize = { width: image.get_width(), height: image.get_height() };
    checkPixels(fullSize);
    const decode = async (size: Size) => rasterFromRgba(await pixelsOf(image, fullSize), fullSize, size, "alpha");
    return { ...pagesOfPictures([{ fullSize, decode }]), close };
  } catch (error) {
    close();
    throw error;
  }
}

function pixelsOf(image: HeifImage, size: Size): Promise<Uint8Array> {
  const data = new Uint8Array(size.width * size.height * 4);
  return new Promise((resolve, reject) =>
    image.display({ ...size, data }, (result) => (result ? resolve(data) : reject(damaged("picture")))),
  );
}
