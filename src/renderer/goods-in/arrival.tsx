import { t } from "i18next";
import { type Delivery, type DeliveryField, SEALS } from "../../domain/goods-in.ts";
import { FigureInput } from "../exports/figure-input.tsx";
import { formatDate } from "../i18n/format.ts";
import { Labelled, Select } from "../ui/inputs.tsx";
import { SavedInput } from "../ui/saved-input.tsx";
import { typedMonth } from "./check.tsx";
import { changeDelivery } from "./desk.ts";

const INPUT_TYPES = {
  supplier: "text",
  number: "text",
  date: "text",
  orderNumber: "text",
  arrivedAt: "datetime-local",
} as const;

export function Arrival({ delivery }: { delivery: Delivery }) {
  const isLocked = delivery.state === "signed";
  const set = (name: DeliveryField) => (value: string | null) =>
    changeDelivery(delivery.id, { op: "field", name, value: value || null });
  const setDate = async (text: string | null) => {
    const date = typedMonth(text);
    return date !== undefined && set("date")(date);
  };
  const seals = [{ value: "", label: "" }, ...SEALS.map((value) => ({ value, label: t(`goods-in.seals.${value}`) }))];
  return (
    <section className="card goods-line goods-fields arrival" aria-label={t("goods-in.arrival")}>
      {(Object.keys(INPUT_TYPES) as (keyof typeof INPUT_TYPES)[]).map((name) => (
        <Labelled key={name} label={t(`goods-in.fields.${name}`)}>
          <SavedInput
            type={INPUT_TYPES[name]}
            maxLength={500}
            readOnly={isLocked}
            value={name === "date" ? formatDate(delivery.date ?? "") : delivery[name]}
            onSave={name === "date" ? setDate : set(name)}
          />
        </Labelled>
      ))}
      <Labelled label={t("goods-in.fields.temperature")}>
        <FigureInput readOnly={isLocked} value={delivery.temperature} onSave={set("temperature")} />
      </Labelled>
      <Labelled label={t("goods-in.fields.seal")}>
        <Select disabled={isLocked} value={delivery.seal ?? ""} options={seals} onChange={set("seal")} />
      </Labelled>
    </section>
  );
}
