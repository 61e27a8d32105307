import { t } from "i18next";
import { Files, ListFilter, SearchX } from "lucide-react";
import { useState } from "react";
import { STATUSES } from "../../domain/document.ts";
import { useOpenLibrary } from "../api/status.ts";
import { runCommand } from "../app/commands.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/feedback.tsx";
import { SearchInput, Segmented } from "../ui/inputs.tsx";
import { Screen } from "../ui/layout.tsx";
import { Filters } from "./filters.tsx";
import { DocumentList } from "./list.tsx";
import { setSearch, useSearch } from "./search.ts";

export function DocumentsScreen() {
  const query = useSearch();
  const { search, statuses, sort, isDescending, ...filter } = query;
  const isFiltered = Object.values(filter).some((value) => value !== undefined);
  const [isFiltering, setFiltering] = useState(isFiltered);
  const isEmpty = useOpenLibrary(({ counts }) => counts.all === 0);

  function toggleFilters() {
    if (isFiltering) setSearch({ search, statuses, sort, isDescending });
    setFiltering(!isFiltering);
  }

  const empty = isEmpty ? (
    <EmptyState icon={Files} title={t("documents.none")} text={t("intake.formats")}>
      <Button look="primary" onClick={() => runCommand("addFiles")}>
        {t("intake.ways.addFiles")}
      </Button>
    </EmptyState>
  ) : (
    <EmptyState icon={SearchX} title={t("documents.noMatch")} text={t("documents.noMatchText")}>
      <Button onClick={() => setSearch({})}>{t("documents.showAll")}</Button>
    </EmptyState>
  );
  return (
    <Screen title={t("documents.title")}>
      <div className="row wrap">
        <SearchInput
          label={t("documents.search")}
          value={search ?? ""}
          onChange={(search) => useSearch.setState({ search })}
          data-search
          autoFocus
        />
        <Segmented
          label={t("common.status")}
          value={statuses?.[0] ?? "all"}
          options={[
            { value: "all", label: t("common.all") },
            ...STATUSES.map((value) => ({ value, label: t(`common.statuses.${value}`) })),
          ]}
          onChange={(status) => useSearch.setState({ statuses: status === "all" ? undefined : [status] })}
        />
        <Button icon={ListFilter} aria-pressed={isFiltering} onClick={toggleFilters}>
          {t("documents.filters.title")}
        </Button>
      </div>
      {isFiltering && <Filters />}
      <DocumentList query={query} onSort={(order) => useSearch.setState(order)} empty={empty} />
    </Screen>
  );
}
