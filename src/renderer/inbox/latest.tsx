import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { Clock, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { listQuery } from "../api/documents.ts";
import { DocumentLine } from "../documents/status.tsx";
import { openDocument } from "../review/trail.ts";
import { useInboxFiles } from "./files.ts";

const MOST_QUEUED = 3;
const MOST_DOCUMENTS = 20;

/** What is being read, above what was read last. */
export function Latest({ children }: { children: ReactNode }) {
  const { queued } = useInboxFiles();
  const documents = useQuery(listQuery({ limit: MOST_DOCUMENTS })).data?.documents ?? [];
  return (
    <section className="latest" aria-label={t("inbox.latest")}>
      <h2>{t("inbox.latest")}</h2>
      <ul>
        {queued.slice(0, MOST_QUEUED).map(({ id, name, state }) => (
          <li key={`file ${id}`} className="latest-entry row">
            <span className="thumbnail">{state === "reading" ? <LoaderCircle className="spin" /> : <Clock />}</span>
            <span className="grow">
              <span className="clip block">{name}</span>
              <small className="muted block">{t(state === "reading" ? "intake.reading" : "intake.waiting")}</small>
            </span>
          </li>
        ))}
        {documents.map((document) => (
          <li key={document.id}>
            <button type="button" className="latest-entry row" onClick={() => openDocument(document.id, {})}>
              <DocumentLine document={document} />
            </button>
          </li>
        ))}
      </ul>
      {children}
    </section>
  );
}
