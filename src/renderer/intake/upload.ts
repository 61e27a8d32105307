import { t } from "i18next";
import { create } from "zustand";
import { reach } from "../api/client.ts";
import { identityOf, useStatus } from "../api/status.ts";
import { failureText } from "../i18n/failures.ts";
import { openDocument } from "../review/trail.ts";
import { toast } from "../ui/toast.tsx";

interface Uploads {
  /** Files that the page holds and the library does not have yet. */
  waiting: number;
  /** Those that the library refused. They have no row there, so only the page can tell of them. */
  refused: { name: string; cause: string }[];
}

export const useUploads = create<Uploads>(() => ({ waiting: 0, refused: [] }));

addEventListener("beforeunload", (event) => {
  if (useUploads.getState().waiting > 0) event.preventDefault();
});

const currentLibrary = () => identityOf(useStatus.getState().status);

async function upload(
  file: File,
  source: string,
  library: string,
): Promise<{ isNew: boolean; documentIds: number[] } | undefined> {
  try {
    // The rest of one client's drop must not land in the next client's books.
    if (currentLibrary() !== library) throw new Error(t("intake.libraryChanged"));
    const response = await reach(`/api/files?${new URLSearchParams({ name: file.name, source })}`, {
      method: "POST",
      body: file,
    });
    return await response.json();
  } catch (error) {
    useUploads.setState(({ refused }) => ({ refused: [...refused, { name: file.name, cause: failureText(error) }] }));
    return undefined;
  } finally {
    useUploads.setState(({ waiting }) => ({ waiting: waiting - 1 }));
  }
}

/** One after another, which keeps the order of a scanned stack. */
export async function addFiles(files: File[], source: "drop" | "paste" | "pick" | "camera"): Promise<void> {
  if (files.length === 0) return toast(t("intake.noFiles"));
  const library = currentLibrary();
  useUploads.setState(({ waiting }) => ({ waiting: waiting + files.length }));
  const results = [];
  for (const file of files) results.push(await upload(file, source, library));
  const added = results.filter((result) => result?.isNew).length;
  const known = results.filter((result) => result?.isNew === false);
  const refused = results.length - added - known.length;
  const [knownId] = known[0]?.documentIds ?? [];
  const news = [
    added > 0 && t("intake.added", { count: added }),
    known.length > 0 && t("intake.known", { count: known.length }),
    refused > 0 && t("intake.refused", { count: refused }),
  ];
  const show =
    knownId && files.length === 1 ? { label: t("common.open"), run: () => openDocument(knownId) } : undefined;
  toast(news.filter(Boolean).join(" "), show);
}
