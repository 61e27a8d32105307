import { t } from "i18next";
import { ArrowLeft, ArrowRight, Combine, Scissors } from "lucide-react";
import { Fragment, useState } from "react";
import { act } from "../api/act.ts";
import { api } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { frameOfSheet } from "../viewer/frame.ts";
import { Picture } from "../viewer/picture.tsx";
import type { DocumentDialogProps } from "./dialogs.tsx";
import { useReview } from "./session.ts";

const PREVIEW_WIDTH = 480;

/** Puts a document's pages in another order, or cuts it into several. */
export function PagesDialog({ document, onClose }: DocumentDialogProps) {
  const { openDialog } = useReview();
  const [sheets, setSheets] = useState(document.sheets);
  const [cuts, setCuts] = useState<number[]>([]);
  const starts = [0, ...cuts.toSorted((a, b) => a - b)];
  const groups = starts.map((start, index) => sheets.slice(start, starts[index + 1]).map(({ id }) => id));
  const isChanged = cuts.length > 0 || sheets.some((sheet, index) => sheet.id !== document.sheets[index]?.id);

  const swap = (index: number) => setSheets(sheets.toSpliced(index, 2, ...sheets.slice(index, index + 2).reverse()));
  const save = async () =>
    (await act(
      () => api.documents[":id"].sheets.$put({ ...byId(document.id), json: { groups } }),
      t("review.pages.done", { count: groups.length }),
    )) && onClose();
  const footer = (
    <Button icon={Combine} onClick={() => openDialog("merge")}>
      {t("review.merge.title")}
    </Button>
  );
  return (
    <Dialog
      title={t("review.pages.title")}
      description={t("review.pages.text")}
      size="full"
      footer={footer}
      submit={{
        label: cuts.length > 0 ? t("review.pages.cutInto", { count: groups.length }) : t("common.save"),
        disabled: !isChanged,
      }}
      onSubmit={save}
      onClose={onClose}
    >
      <div className="page-strip">
        {sheets.map((sheet, index) => {
          const number = index + 1;
          const isCut = cuts.includes(number);
          return (
            <Fragment key={sheet.id}>
              <figure>
                <Picture
                  sheet={sheet}
                  frame={frameOfSheet(sheet)}
                  smallWidth={PREVIEW_WIDTH}
                  label={t("viewer.pageOf", { name: sheet.fileName })}
                />
                <figcaption className="row">
                  <IconButton
                    isSmall
                    icon={ArrowLeft}
                    label={t("review.pages.earlier", { number })}
                    disabled={index === 0}
                    onClick={() => swap(index - 1)}
                  />
                  <span className="digits">{number}</span>
                  <IconButton
                    isSmall
                    icon={ArrowRight}
                    label={t("review.pages.later", { number })}
                    disabled={number === sheets.length}
                    onClick={() => swap(index)}
                  />
                </figcaption>
              </figure>
              {number < sheets.length && (
                <div className="cut" data-cut={isCut || undefined}>
                  <IconButton
                    icon={Scissors}
                    label={t("review.pages.cut", { number })}
                    aria-pressed={isCut}
                    onClick={() => setCuts(isCut ? cuts.filter((cut) => cut !== number) : [...cuts, number])}
                  />
                </div>
              )}
            </Fragment>
          );
        })}
      </div>
    </Dialog>
  );
}
