// Who is checking, and how their changes reach the record.

import { queryOptions, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import type { Delivery, DeliveryChange } from "../../domain/goods-in.ts";
import { act } from "../api/act.ts";
import { api, call, queries } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { libraryStore } from "../api/status.ts";
import { toastFailure } from "../ui/toast.tsx";

export const routes = api["goods-in"];
const one = routes.deliveries[":id"];

/** Never stored: whoever opens the app next must say who they are. */
export const useDesk = libraryStore<{ checker?: string; isChoosing?: boolean }>({});

export const useSetup = () =>
  useQuery({ queryKey: ["goods-in", "setup"], queryFn: () => call(routes.setup.$get()) }).data;

export const deliveriesQuery = queryOptions({
  queryKey: ["goods-in", "deliveries"],
  queryFn: () => call(routes.deliveries.$get()),
});

export const deliveryQuery = (id: number) =>
  queryOptions({ queryKey: ["goods-in", "delivery", id], queryFn: (): Promise<Delivery> => call(one.$get(byId(id))) });

/** Asks who is checking if nobody has said, in which case the change is not made. */
export function asChecker<Result>(work: (by: string) => Promise<Result>): Promise<Result | undefined> {
  const { checker } = useDesk.getState();
  if (checker) return work(checker);
  useDesk.setState({ isChoosing: true });
  toastFailure(new Error(t("goods-in.staff.first")));
  return Promise.resolve(undefined);
}

async function shown<Reply extends { delivery: Delivery }>(
  id: number,
  reply?: { data: Reply },
): Promise<Reply | undefined> {
  if (!reply) return undefined;
  // A load that began before the change would put the old record back.
  await queries.cancelQueries(deliveryQuery(id));
  queries.setQueryData(deliveryQuery(id).queryKey, reply.data.delivery);
  return reply.data;
}

export function changeDelivery(id: number, change: DeliveryChange) {
  return asChecker(
    async (by) =>
      (await shown(id, await act(() => one.changes.$post({ ...byId(id), json: { by, change } }))))?.delivery,
  );
}

export function sendScan(id: number, text: string, line?: number) {
  return asChecker(async (by) =>
    shown(id, await act(() => one.scans.$post({ ...byId(id), json: { by, text, line } }))),
  );
}
