// The files in a drop, folders included.

/** What operating systems leave in folders, and nobody means to add. */
const isLitter = (name: string) => /^(\.|~\$|thumbs\.db$|desktop\.ini$)/i.test(name);

const inOrder = new Intl.Collator("en", { numeric: true }).compare;

/** The picker gives a folder's files in no order, and a scanned stack must keep its own. */
export function pickedFolder(files: File[]): File[] {
  return files
    .filter(({ webkitRelativePath }) => !webkitRelativePath.split("/").slice(1).some(isLitter))
    .sort((a, b) => inOrder(a.webkitRelativePath, b.webkitRelativePath));
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // A reader gives at most a hundred entries at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) break;
    entries.push(...batch);
  }
  return entries.filter(({ name }) => !isLitter(name)).sort((a, b) => inOrder(a.name, b.name));
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile)
    return [await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))];
  return (await Promise.all((await entriesOf(entry as FileSystemDirectoryEntry)).map(filesIn))).flat();
}

/** Must be called during the drop event, after which the browser empties the transfer. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}
