import type { UseQueryResult } from "@tanstack/react-query";
import { t } from "i18next";
import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { failureText } from "../i18n/failures.ts";
import { Button } from "./button.tsx";

export type Tone = "neutral" | "good" | "doubt" | "info" | "bad";

const TONE_ICONS = { neutral: Info, good: CircleCheck, doubt: TriangleAlert, info: Info, bad: CircleAlert };

interface ToneProps {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}

export function Badge({ tone = "neutral", icon: Icon, children }: ToneProps) {
  return (
    <span className="badge" data-tone={tone}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}

export function Notice({ tone = "neutral", icon, actions, children }: ToneProps & { actions?: ReactNode }) {
  const Icon = icon ?? TONE_ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === "bad" ? "alert" : undefined}>
      <Icon />
      <div className="grow">{children}</div>
      {actions}
    </div>
  );
}

export function FailureNotice({ error }: { error: unknown }) {
  return error ? <Notice tone="bad">{failureText(error)}</Notice> : null;
}

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  text?: string;
  /** Buttons that lead on. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, text, children }: EmptyStateProps) {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      {text && <p>{text}</p>}
      {children && <div className="row wrap">{children}</div>}
    </div>
  );
}

export function Progress({ label, value, max }: { label: string; value: number; max: number }) {
  return <progress className="progress" aria-label={label} value={value} max={max} />;
}

export function Loading() {
  return (
    <div className="empty muted" role="status" aria-label={t("common.loading")}>
      <span>
        <LoaderCircle className="spin" />
      </span>
    </div>
  );
}

/** Shows a query's data, or that it is on its way, or why it failed. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}) {
  if (query.data !== undefined) return children(query.data);
  if (!query.isError) return <Loading />;
  return (
    <EmptyState icon={CircleAlert} title={t("common.loadFailed")} text={failureText(query.error)}>
      <Button onClick={() => query.refetch()}>{t("common.retry")}</Button>
    </EmptyState>
  );
}
