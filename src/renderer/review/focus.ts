// The order of the keyboard is the order on screen, so it is read from the page rather than kept twice.

const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(`.review ${selector}`)];

export function focus(element: HTMLElement | null | undefined): boolean {
  if (!element) return false;
  element.focus();
  return true;
}

export const focusSlot = (key: string) => focus(all(`[data-slot="${key}"]`)[0]);
export const focusConfirm = () => focus(all("[data-confirm]")[0]);
export const focusRefused = () => focus(all('[data-slot][aria-invalid="true"]')[0]);
export const doubts = () => all("[data-slot][data-doubt]");
export const gaps = () => all('[data-state="missing"] [data-slot]');

function beyond(elements: HTMLElement[], from: Element, step: 1 | -1): HTMLElement | undefined {
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  return elements.filter((element) => from.compareDocumentPosition(element) & side).at(step > 0 ? 0 : -1);
}

export const focusDoubt = (from: Element, step: 1 | -1) => focus(beyond(doubts(), from, step));

/** Up and down keep to their column in a grid, and enter a row at its first cell. */
export function focusNeighbour(from: HTMLElement, step: 1 | -1): boolean {
  const row = from.closest("tr");
  const next = beyond(
    all("[data-slot]").filter((slot) => !row?.contains(slot)),
    from,
    step,
  );
  const nextRow = next?.closest("tr");
  const isSameGrid = row && nextRow?.parentElement === row.parentElement;
  const column = isSameGrid ? (from.closest("td")?.cellIndex ?? 0) : 0;
  return focus(nextRow?.cells[column]?.querySelector("input") ?? next);
}

export function focusCellBeside(from: HTMLElement, step: 1 | -1): boolean {
  return focus(beyond([...(from.closest("tr")?.querySelectorAll("input") ?? [])], from, step));
}
