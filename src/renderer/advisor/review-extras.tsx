// Beside a document: the user's own fields, and what the language model suggests. A suggestion counts only once taken.
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { Sparkles } from "lucide-react";
import { act } from "../api/act.ts";
import { api, call } from "../api/client.ts";
import { byId, changeBooking } from "../api/documents.ts";
import { useCategories } from "../api/lists.ts";
import { Section } from "../review/section.tsx";
import { useReview } from "../review/session.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/feedback.tsx";
import { Labelled } from "../ui/inputs.tsx";
import { SavedInput } from "../ui/saved-input.tsx";

function Suggestion({ label, value, onTake }: { label: string; value: string; onTake?: () => void }) {
  return (
    <Notice
      icon={Sparkles}
      actions={
        onTake && (
          <Button isSmall onClick={onTake}>
            {t("advisor.take")}
          </Button>
        )
      }
    >
      <span className="muted">{t("advisor.suggested", { label })}</span> <b>{value}</b>
    </Notice>
  );
}

export function ReviewExtras() {
  const { id, own, categoryId, status } = useReview().document;
  const route = api.documents[":id"];
  const { data } = useQuery({ queryKey: ["suggestions", id], queryFn: () => call(route.suggestions.$get(byId(id))) });
  const suggestions = status === "confirmed" ? undefined : data;
  const category = useCategories().find((each) => categoryId === null && each.id === suggestions?.categoryId);
  const type = (fieldId: number, value: string) => act(() => route.own.$put({ ...byId(id), json: { fieldId, value } }));
  const pairs = suggestions?.pairs ?? [];
  if (own.length === 0 && !category && pairs.length === 0) return null;
  return (
    <Section title={t(own.length > 0 ? "advisor.own.title" : "advisor.suggestions")}>
      <div className="fields">
        {own.map((field) => (
          <Labelled key={`${id} ${field.id}`} label={field.name}>
            <SavedInput value={field.value || null} onSave={(text) => type(field.id, text ?? "")} />
          </Labelled>
        ))}
      </div>
      {own.map((field) => {
        const value = !field.value && !field.isTyped && suggestions?.own[field.id];
        return (
          value && <Suggestion key={field.id} label={field.name} value={value} onTake={() => type(field.id, value)} />
        );
      })}
      {category && (
        <Suggestion
          label={t("common.category")}
          value={category.name}
          onTake={() => changeBooking(id, { categoryId: category.id })}
        />
      )}
      {pairs.map(({ key, value }) => (
        <Suggestion key={`${key} ${value}`} label={key} value={value} />
      ))}
    </Section>
  );
}
