import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { Radar, X } from "lucide-react";
import { useState } from "react";
import { api, call, refresh } from "../api/client.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { FailureNotice, Notice } from "../ui/feedback.tsx";
import { Select, TextInput } from "../ui/inputs.tsx";

const DRIVER_NAMES = { escl: "eSCL", sane: "SANE", wia: "WIA", twain: "TWAIN", apple: "Image Capture" };

interface Props {
  scanners: { id: string; name: string; driver: keyof typeof DRIVER_NAMES }[];
  chosenId?: string;
  /** With no id, the first is meant, which is the one last found or used. */
  onChoose: (id?: string) => void;
}

export function ScannerChoice({ scanners, chosenId, onChoose }: Props) {
  const [address, setAddress] = useState("");
  const find = useMutation({
    mutationFn: async (how: "search" | "address") => {
      const { found } =
        how === "search"
          ? await call(api.scanning.search.$post())
          : await api.scanning.scanners.$post({ json: { address } }).then(() => ({ found: 1 }));
      if (how === "address") setAddress("");
      if (found > 0) onChoose(undefined);
      return found;
    },
  });
  const isFinding = (how: string) => find.isPending && find.variables === how;
  return (
    <>
      {chosenId ? (
        <div className="row">
          <Select
            aria-label={t("scanning.scan.scanner")}
            value={chosenId}
            options={scanners.map(({ id, name, driver }) => ({
              value: id,
              label: `${name} (${DRIVER_NAMES[driver]})`,
            }))}
            onChange={onChoose}
          />
          <IconButton
            icon={X}
            label={t("scanning.scan.forget")}
            onClick={() => api.scanning.scanners[":id"].$delete({ param: { id: chosenId } }).then(refresh)}
          />
        </div>
      ) : (
        <p className="muted">{t("scanning.scan.intro")}</p>
      )}
      <div className="row">
        <Button
          icon={Radar}
          look={chosenId ? "plain" : "primary"}
          isBusy={isFinding("search")}
          onClick={() => find.mutate("search")}
        >
          {t("scanning.scan.search")}
        </Button>
        <TextInput
          className="grow"
          aria-label={t("scanning.scan.address")}
          placeholder={t("scanning.scan.address")}
          value={address}
          onChange={setAddress}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || !address) return;
            event.preventDefault();
            find.mutate("address");
          }}
        />
        <Button disabled={!address} isBusy={isFinding("address")} onClick={() => find.mutate("address")}>
          {t("common.add")}
        </Button>
      </div>
      <FailureNotice error={find.error} />
      {find.data === 0 && <Notice tone="doubt">{t("scanning.scan.noneFound")}</Notice>}
    </>
  );
}
