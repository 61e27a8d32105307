import { useCallback, useState } from "react";

/** Whether the element that is given `ref` can be seen, for what is costly to load and one of many. */
export function useInSight() {
  const [isInSight, setInSight] = useState(false);
  const ref = useCallback((element: Element | null) => {
    const observer = new IntersectionObserver((entries) => setInSight(Boolean(entries.at(-1)?.isIntersecting)));
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return { isInSight, ref };
}
