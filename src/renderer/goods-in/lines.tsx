// A delivery's lines. Of a long one, only those in sight or one key away are drawn.
import type { ReactNode } from "react";
import { type CheckedField, type Delivery, problemsOf } from "../../domain/goods-in.ts";
import type { StoredDocument } from "../../domain/stored.ts";
import { useInSight } from "../ui/use-in-sight.ts";
import { LineCard } from "./line.tsx";

interface Props {
  delivery: Delivery;
  note: StoredDocument;
  /** The lines that the keyboard goes on from. */
  from: (number | null | undefined)[];
  isPictureReady: boolean;
  onFocus: (line: number, name?: CheckedField) => void;
}

const MOST_DRAWN_WHOLE = 12;

function Place({ isNeeded, children }: { isNeeded: boolean; children: ReactNode }) {
  const { isInSight, ref } = useInSight();
  return (
    <div ref={ref} className="goods-place">
      {(isNeeded || isInSight) && children}
    </div>
  );
}

export function Lines({ delivery, note, from, isPictureReady, onFocus }: Props) {
  const { lines, scans } = delivery;
  const waiting = lines.flatMap(({ lotCheck, expiryCheck }, index) => (lotCheck && expiryCheck ? [] : index));
  const needed = [waiting[0], lines.length - 1].concat(
    from.flatMap((number) => {
      const at = lines.findIndex(({ line }) => line === number);
      return [at - 1, at, at + 1, waiting.find((index) => index > at)];
    }),
  );
  const undecided = scans.filter(({ outcome }) => outcome === "differs").map(({ line }) => line);
  const expired = problemsOf(delivery).filter(({ problem }) => problem === "expiredAccepted");
  const cells = new Map(note.items.map((row) => [row.id, row.cells]));
  return lines.map((line, index) => (
    <Place
      key={line.line}
      isNeeded={lines.length <= MOST_DRAWN_WHOLE || needed.includes(index) || undecided.includes(line.line)}
    >
      <LineCard
        {...{ delivery, line, isPictureReady }}
        sheets={note.sheets}
        read={cells.get(line.line) ?? {}}
        position={index + 1}
        isExpired={expired.some(({ position }) => position === index + 1)}
        onFocus={(name) => onFocus(line.line, name)}
      />
    </Place>
  ));
}
