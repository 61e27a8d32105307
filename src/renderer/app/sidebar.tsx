import { t } from "i18next";
import { ChevronsUpDown, Keyboard, Lock } from "lucide-react";
import { Link, useLocation } from "wouter";
import { act } from "../api/act.ts";
import { api } from "../api/client.ts";
import { useOpenLibrary, useStatus } from "../api/status.ts";
import { formatNumber } from "../i18n/format.ts";
import { AddMenu } from "../intake/add-menu.tsx";
import { QueueStatus } from "../intake/queue-status.tsx";
import { Badge } from "../ui/feedback.tsx";
import { runCommand } from "./commands.ts";
import { useLibraryName } from "./libraries.tsx";
import logo from "./logo.svg";
import { type AppRoute, ROUTES } from "./routes.ts";

/** How much work waits on a screen. */
function Waiting({ path }: { path: string }) {
  const count = useOpenLibrary(({ counts, queue, unsignedDeliveries }) =>
    path === "/inbox" ? counts.review + counts.ready + queue.failed : path === "/goods-in" && unsignedDeliveries,
  );
  return count ? <Badge tone="good">{formatNumber(count)}</Badge> : null;
}

export function Sidebar({ isNarrow }: { isNarrow: boolean }) {
  const [location] = useLocation();
  const name = useLibraryName();
  const isEncrypted = useStatus(({ status }) => status?.isEncrypted);
  const link = ({ path, label, icon: Icon }: AppRoute) => (
    <Link
      key={path}
      to={path}
      className="nav-link"
      title={isNarrow ? label() : undefined}
      aria-current={location.startsWith(path) ? "page" : undefined}
    >
      <Icon />
      <span className="when-wide grow clip">{label()}</span>
      {!isNarrow && <Waiting path={path} />}
    </Link>
  );
  return (
    <nav className="sidebar" data-narrow={isNarrow || undefined}>
      <button
        type="button"
        className="library-button"
        title={t("app.libraries.switch")}
        onClick={() => runCommand("switchLibrary")}
      >
        <img src={logo} alt="" width={28} height={28} />
        <span className="when-wide grow clip">{name}</span>
        {!isNarrow && <ChevronsUpDown />}
      </button>
      <AddMenu />
      {ROUTES.filter((route) => !route.isAtFoot).map(link)}
      <div className="grow" />
      <QueueStatus />
      {ROUTES.filter((route) => route.isAtFoot).map(link)}
      <button type="button" className="nav-link" onClick={() => runCommand("shortcuts")}>
        <Keyboard />
        <span className="when-wide clip">{t("app.shortcuts.title")}</span>
      </button>
      {isEncrypted && (
        <button type="button" className="nav-link" onClick={() => act(() => api.lock.$post())}>
          <Lock />
          <span className="when-wide clip">{t("app.lock.now")}</span>
        </button>
      )}
    </nav>
  );
}
