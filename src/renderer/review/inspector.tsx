import { t } from "i18next";
import { MousePointerClick, RotateCcw } from "lucide-react";
import { Button } from "../ui/button.tsx";
import { Badge, type Tone } from "../ui/feedback.tsx";
import { Snippet } from "../viewer/snippet.tsx";
import { RunnersUp } from "./readings.tsx";
import { useReview, useSession } from "./session.ts";
import type { Slot } from "./slots.ts";
import { STATE_ICONS, stateOf, whyText } from "./state.tsx";
import { useRefusal } from "./value-input.tsx";

const TONES: Record<keyof typeof STATE_ICONS, Tone> = {
  proven: "good",
  likely: "neutral",
  doubtful: "doubt",
  missing: "doubt",
  typed: "info",
};

function SlotDetails({ slot }: { slot: Slot }) {
  const { document, session } = useReview();
  const draftBoxes = useSession(({ drafts }) => drafts[slot.key]?.boxes);
  const refusal = useRefusal(slot);
  const state = stateOf(slot);
  return (
    <>
      <Snippet sheets={document.sheets} boxes={draftBoxes ?? slot.field?.boxes ?? []} />
      <div className="grow">
        <div className="row inspector-title">
          {" "}
          <b className="nowrap">{slot.label}</b>
          {state !== "absent" && (
            <Badge tone={TONES[state]} icon={STATE_ICONS[state]}>
              {t(`review.states.${state}`)}
            </Badge>
          )}
          <RunnersUp slot={slot} />
        </div>
        <p className={refusal ? "refusal small" : "muted small"}>{refusal ?? whyText(slot)}</p>
      </div>
      {state === "typed" && document.sheets.length > 0 && (
        <Button
          look="quiet"
          isSmall
          icon={RotateCcw}
          tabIndex={-1}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => session.apply(slot.edit(null))}
        >
          {t("review.backToRead")}
        </Button>
      )}
    </>
  );
}

/** Under the page: the chosen value's print, enlarged, and why it has its state. */
export function Inspector() {
  const { slots } = useReview();
  const slot = slots.get(useSession(({ activeKey }) => activeKey) ?? "");
  return (
    <div className="inspector row">
      {slot ? (
        <SlotDetails slot={slot} />
      ) : (
        <p className="row muted">
          <MousePointerClick />
          {t("review.pickHint")}
        </p>
      )}
    </div>
  );
}
