import { t } from "i18next";
import { type ReactNode, useState } from "react";
import { LanguageSelect } from "../settings/appearance.tsx";
import { Button } from "../ui/button.tsx";
import { FailureNotice } from "../ui/feedback.tsx";
import { useCommands } from "./commands.ts";
import { LibrariesDialog } from "./libraries.tsx";
import logo from "./logo.svg";

interface GateProps {
  title: string;
  text?: string;
  onSubmit?: () => void;
  children: ReactNode;
}

/** What stands before the desk: the first questions, the lock, or why the library will not open. */
export function Gate({ title, text, onSubmit, children }: GateProps) {
  const [isSwitching, setSwitching] = useState(false);
  useCommands({ switchLibrary: () => setSwitching(true) });
  return (
    <main className="gate">
      <form
        className="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        <img src={logo} alt="" width={44} height={44} />
        <div>
          <h1>{title}</h1>
          {text && <p className="muted">{text}</p>}
        </div>
        {children}
      </form>
      <div className="row">
        <LanguageSelect />
        <Button look="quiet" onClick={() => setSwitching(true)}>
          {t("app.libraries.switch")}
        </Button>
      </div>
      {isSwitching && <LibrariesDialog onClose={() => setSwitching(false)} />}
    </main>
  );
}

export function ProblemGate({ error }: { error: unknown }) {
  return (
    <Gate title={t("app.cannotOpen")}>
      <FailureNotice error={error} />
    </Gate>
  );
}
