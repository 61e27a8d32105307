import { t } from "i18next";
import { Search } from "lucide-react";
import { useLocation } from "wouter";
import { readCode } from "../../domain/gs1.ts";
import { libraryStore } from "../api/status.ts";
import { EmptyState } from "../ui/feedback.tsx";
import { Segmented, TextInput } from "../ui/inputs.tsx";
import { Screen } from "../ui/layout.tsx";
import { toastFailure } from "../ui/toast.tsx";
import { DeliveryScreen } from "./delivery.tsx";
import { DeliveriesTab, ExpiryTab, RecallResults } from "./lists.tsx";
import { RegisterTab } from "./register.tsx";
import { CheckerButton } from "./staff.tsx";
import { useWedge } from "./wedge.ts";
import "./goods-in.css";

const TABS = ["deliveries", "recall", "expiry", "register"] as const;

/** Kept while the user looks at a delivery that the search found. */
const useView = libraryStore<{ tab: (typeof TABS)[number]; lot: string }>({ tab: "deliveries", lot: "" });

/** A pack scanned outside a delivery asks where its lot came from. */
function recallPack(text: string): void {
  const code = readCode(text);
  const lot =
    code.kind === "unknown"
      ? text
      : code.kind === "pack" && (code.pack?.expiry || code.others.length === 0) && code.pack?.lot;
  if (lot) useView.setState({ tab: "recall", lot: lot.slice(0, 100) });
  else toastFailure(new Error(t("goods-in.recall.noLot")));
}

function Lists() {
  const { tab, lot } = useView();
  useWedge(recallPack);
  const options = TABS.map((value) => ({ value, label: t(`goods-in.tabs.${value}`) }));
  const actions = (
    <>
      <Segmented
        label={t("goods-in.title")}
        value={tab}
        options={options}
        onChange={(tab) => useView.setState({ tab })}
      />
      <CheckerButton />
    </>
  );
  return (
    <Screen title={t("goods-in.title")} actions={actions}>
      {tab === "deliveries" && <DeliveriesTab />}
      {tab === "recall" && (
        <>
          <TextInput
            type="search"
            className="recall-box lot"
            autoFocus
            maxLength={100}
            aria-label={t("goods-in.fields.lot")}
            placeholder={t("goods-in.fields.lot")}
            value={lot}
            onChange={(lot) => useView.setState({ lot })}
          />
          {lot.trim() ? (
            <RecallResults lot={lot.trim()} />
          ) : (
            <EmptyState icon={Search} title={t("goods-in.recall.title")} text={t("goods-in.recall.text")} />
          )}
        </>
      )}
      {tab === "expiry" && <ExpiryTab />}
      {tab === "register" && <RegisterTab />}
    </Screen>
  );
}

export function GoodsInScreen() {
  const id = Number(useLocation()[0].split("/")[2]);
  return id ? <DeliveryScreen key={id} id={id} /> : <Lists />;
}
