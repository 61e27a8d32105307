// Page images are held as blobs, since nothing may be left in the browser's cache, and decoded before they are needed.
import { queryOptions } from "@tanstack/react-query";
import { queries, reach } from "./client.ts";

const PAGE_WIDTH = 2000;

async function loadImage(pageId: number, width: number): Promise<HTMLImageElement> {
  const response = await reach(`/api/pages/${pageId}/image?width=${width}`);
  const image = new Image();
  image.src = URL.createObjectURL(await response.blob());
  await image.decode();
  return image;
}

queries.getQueryCache().subscribe(({ type, query }) => {
  if (type === "removed" && query.state.data instanceof HTMLImageElement) URL.revokeObjectURL(query.state.data.src);
});

export const pageImageQuery = (pageId: number) =>
  queryOptions({
    queryKey: ["page", pageId, PAGE_WIDTH],
    queryFn: () => loadImage(pageId, PAGE_WIDTH),
    staleTime: "static",
    gcTime: 30_000,
  });

/** A line for each width, so that print that is to be read does not wait behind a screen of thumbnails. */
const lastOfWidth = new Map<number, Promise<unknown>>();

/** One at a time, skipping those no longer on screen, so that they never hold up the requests that matter. */
export const smallImageQuery = (pageId: number, width: number) =>
  queryOptions({
    queryKey: ["page", pageId, width],
    staleTime: "static",
    queryFn: ({ signal }) => {
      const image = Promise.resolve(lastOfWidth.get(width)).then(() => {
        signal.throwIfAborted();
        return loadImage(pageId, width);
      });
      lastOfWidth.set(
        width,
        image.catch(() => undefined),
      );
      return image;
    },
  });
