import { useEffect, useEffectEvent } from "react";

/** Has the window ask before it closes over typing that the library does not have yet. */
export function useCloseWarning(isUnsaved: () => boolean): void {
  const warn = useEffectEvent((event: Event) => isUnsaved() && event.preventDefault());
  useEffect(() => {
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, []);
}
