import type { ReactNode } from "react";

interface PanelProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A whole screen: a header, and a scrolling column of cards. */
export function Screen({ title, description, actions, isNarrow, children }: PanelProps & { isNarrow?: boolean }) {
  return (
    <div className="screen">
      <header className="screen-header">
        <div className="grow">
          <h1>{title}</h1>
          {description && <p className="muted">{description}</p>}
        </div>
        {actions}
      </header>
      <div className="screen-body" data-narrow={isNarrow || undefined}>
        {children}
      </div>
    </div>
  );
}

export function Card({ title, description, actions, children }: PanelProps) {
  return (
    <section className="card" aria-label={title}>
      <div className="card-header row">
        <div className="grow">
          <h2>{title}</h2>
          {description && <p className="muted">{description}</p>}
        </div>
        {actions}
      </div>
      <div className="card-body stack">{children}</div>
    </section>
  );
}
