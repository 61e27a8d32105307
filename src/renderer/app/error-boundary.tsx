import { t } from "i18next";
import { CircleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { failureText } from "../i18n/failures.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/feedback.tsx";

/** Keeps a fault in one screen from blanking the window. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override render() {
    if (!this.state.error) return this.props.children;
    return (
      <EmptyState icon={CircleAlert} title={t("common.loadFailed")} text={failureText(this.state.error)}>
        <Button onClick={() => location.reload()}>{t("common.retry")}</Button>
      </EmptyState>
    );
  }
}
