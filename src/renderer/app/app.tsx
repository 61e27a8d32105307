import { CSPProvider } from "@base-ui/react/csp-provider";
import { Tooltip } from "@base-ui/react/tooltip";
import { QueryClientProvider } from "@tanstack/react-query";
import { Router } from "wouter";
import { useHashLocation } from "wouter/use-hash-location";
import { queries } from "../api/client.ts";
import { identityOf, useStatus } from "../api/status.ts";
import { Toasts } from "../ui/toast.tsx";
import { Desk } from "./desk.tsx";
import { FirstRun } from "./first-run.tsx";
import { ProblemGate } from "./gate.tsx";
import { LockScreen } from "./lock-screen.tsx";
import { usePreferences } from "./preferences.ts";
import { RecoveryKey } from "./recovery-key.tsx";

function Stage() {
  const { status, error } = useStatus();
  const language = usePreferences((preferences) => preferences.language);
  if (!status) return error ? <ProblemGate error={error} /> : null;
  const key = `${identityOf(status)} ${language}`;
  if (status.isLocked) return <LockScreen key={key} />;
  if (!status.open) return status.problem && <ProblemGate error={status.problem} />;
  if (!status.open.isSetUp) return <FirstRun key={key} />;
  return <Desk key={key} />;
}

export function App() {
  return (
    <QueryClientProvider client={queries}>
      <CSPProvider disableStyleElements>
        <Tooltip.Provider delay={400}>
          <Router hook={useHashLocation}>
            <Stage />
          </Router>
          <RecoveryKey />
          <Toasts />
        </Tooltip.Provider>
      </CSPProvider>
    </QueryClientProvider>
  );
}
