import { t } from "i18next";
import { Suspense, useState } from "react";
import { Redirect, Route, Switch, useLocation } from "wouter";
import { navigate } from "wouter/use-hash-location";
import { act } from "../api/act.ts";
import { api, refresh } from "../api/client.ts";
import { useStatus } from "../api/status.ts";
import { Intake } from "../intake/intake.tsx";
import { ReviewScreen } from "../review/screen.tsx";
import { FailureNotice } from "../ui/feedback.tsx";
import { isTextBox, useKeys } from "../ui/keys.tsx";
import { toast } from "../ui/toast.tsx";
import { useCommands } from "./commands.ts";
import { ErrorBoundary } from "./error-boundary.tsx";
import { LibrariesDialog } from "./libraries.tsx";
import { ROUTES } from "./routes.ts";
import { APP_KEYS, ShortcutsDialog } from "./shortcuts.tsx";
import { Sidebar } from "./sidebar.tsx";
import "./app.css";

const REVIEW_PATH = /^\/review\//;
const DELIVERY_PATH = /^\/goods-in\/\d/;

/** A plain text box keeps its own undo. A document's values are undone in the library. */
const hasOwnUndo = (target: EventTarget | null) => isTextBox(target) && !target.dataset.slot;

async function step(direction: "undo" | "redo", isReviewing: boolean) {
  const result = await act(() => api[direction].$post());
  if (!result) return;
  if (!result.data) return toast(t(`app.nothingTo.${direction}`));
  const { action, documentIds } = result.data;
  await refresh();
  toast(t(`app.stepped.${direction}`, { action: t(`review.history.actions.${action}`, { defaultValue: action }) }));
  if (isReviewing && documentIds.length === 1 && action !== "create") navigate(`/review/${documentIds[0]}`);
}

function search() {
  navigate("/documents");
  document.querySelector<HTMLElement>("[data-search]")?.focus();
}

/** The app once a library is open. */
export function Desk() {
  const [path] = useLocation();
  const [dialog, setDialog] = useState<"shortcuts" | "libraries">();
  const problem = useStatus(({ status, error }) => error ?? status?.problem);
  const isReviewing = REVIEW_PATH.test(path);
  const stepKey = (direction: "undo" | "redo") => (event: KeyboardEvent) =>
    !hasOwnUndo(event.target) && step(direction, isReviewing);

  useCommands({
    ...Object.fromEntries(ROUTES.map((route) => [route.command, () => navigate(route.path)])),
    undo: () => step("undo", isReviewing),
    redo: () => step("redo", isReviewing),
    search,
    shortcuts: () => setDialog("shortcuts"),
    switchLibrary: () => setDialog("libraries"),
  });
  useKeys({
    [APP_KEYS.undo]: stepKey("undo"),
    [APP_KEYS.redo]: stepKey("redo"),
    "$mod+y": stepKey("redo"),
    [APP_KEYS.search]: search,
    "/": search,
    [APP_KEYS.shortcuts]: () => setDialog("shortcuts"),
    F1: () => setDialog("shortcuts"),
  });

  return (
    <div className="app">
      <Sidebar isNarrow={isReviewing || DELIVERY_PATH.test(path)} />
      <main>
        <FailureNotice error={problem} />
        <div className="stage">
          <ErrorBoundary key={path.split("/")[1]}>
            <Suspense>
              <Switch>
                <Route path="/review/:id">{({ id }) => <ReviewScreen id={Number(id)} />}</Route>
                {ROUTES.map(({ path, Screen }) => (
                  <Route key={path} path={`${path}/*?`}>
                    <Screen />
                  </Route>
                ))}
                <Redirect to="/inbox" replace />
              </Switch>
            </Suspense>
          </ErrorBoundary>
        </div>
      </main>
      <Intake />
      {dialog === "shortcuts" && <ShortcutsDialog onClose={() => setDialog(undefined)} />}
      {dialog === "libraries" && <LibrariesDialog onClose={() => setDialog(undefined)} />}
    </div>
  );
}
