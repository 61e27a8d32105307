import type { Page } from "playwright-core";

type Files = { name: string; buffer: Buffer }[];

function transfer(page: Page, files: Files, how: "drop" | "paste") {
  const plain = files.map(({ name, buffer }) => ({ name, base64: buffer.toString("base64") }));
  return page.evaluate(
    ({ plain, how }) => {
      const data = new DataTransfer();
      for (const { name, base64 } of plain)
        data.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
      const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      document.body.dispatchEvent(how === "drop" ? new DragEvent(how, init) : new ClipboardEvent(how, init));
    },
    { plain, how },
  );
}

export const drop = (page: Page, files: Files) => transfer(page, files, "drop");
export const paste = (page: Page, files: Files) => transfer(page, files, "paste");

/** Where a pixel of the first page is on screen. */
export function onScreen(page: Page, x: number, y: number): Promise<[number, number]> {
  return page
    .locator(".sheet > g")
    .first()
    .evaluate(
      (group: SVGGElement, [x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(group.getScreenCTM()!);
        return [point.x, point.y];
      },
      [x, y],
    );
}

export const focusedName = (page: Page) =>
  page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent?.replace("↵", ""));

/** Waits until this document is the one on the review screen. */
export const opened = (page: Page, id: number) => page.locator(`.review[data-document="${id}"]`).waitFor();
