import { useCallback, useState } from "react";

/** Far enough that scrolling, or Tab, finds it ready. */
const NEAR = "200px";

/** Whether the element that is given `ref` can be seen, or nearly, for what is costly to draw and one of many. */
export function useInSight() {
  const [isInSight, setInSight] = useState(false);
  const ref = useCallback((element: Element | null) => {
    const observer = new IntersectionObserver((entries) => setInSight(Boolean(entries.at(-1)?.isIntersecting)), {
      scrollMargin: NEAR,
    });
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return { isInSight, ref };
}
