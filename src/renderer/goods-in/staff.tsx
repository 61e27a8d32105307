import { t } from "i18next";
import { UserRound, X } from "lucide-react";
import { useEffect, useState } from "react";
import { act } from "../api/act.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Labelled, TextInput } from "../ui/inputs.tsx";
import { routes, useDesk, useSetup } from "./desk.ts";

const setStaff = (name: string, isOnList: boolean) => act(() => routes.staff.$put({ json: { name, isOnList } }));
const choose = (checker?: string) => useDesk.setState({ checker, isChoosing: false });

function StaffDialog({ staff, checker }: { staff: string[]; checker?: string }) {
  const [name, setName] = useState("");
  async function add() {
    const known = staff.find((other) => other.toLowerCase() === name.trim().toLowerCase());
    if (name.trim() && (await setStaff(name, true))) choose(known ?? name.trim());
  }
  return (
    <Dialog
      title={t("goods-in.staff.title")}
      description={t("goods-in.staff.text")}
      onSubmit={add}
      onClose={() => choose(checker)}
    >
      {staff.length > 0 && (
        <div className="choices">
          {staff.map((member) => (
            <div key={member} className="row staff-member">
              <Button look="quiet" icon={UserRound} className="grow" onClick={() => choose(member)}>
                {member}
              </Button>
              <IconButton
                isSmall
                icon={X}
                label={t("goods-in.staff.remove", { name: member })}
                onClick={() => setStaff(member, false)}
              />
            </div>
          ))}
        </div>
      )}
      <div className="row ends">
        <Labelled label={t("goods-in.staff.add")}>
          <TextInput value={name} maxLength={80} onChange={setName} />
        </Labelled>
        <Button type="submit">{t("common.add")}</Button>
      </div>
    </Dialog>
  );
}

export function CheckerButton() {
  const { checker, isChoosing } = useDesk();
  const staff = useSetup()?.staff;
  // The name was taken off the list.
  useEffect(() => {
    if (staff && !staff.includes(useDesk.getState().checker ?? "")) useDesk.setState({ checker: undefined });
  }, [staff]);
  return (
    <>
      <Button icon={UserRound} onClick={() => useDesk.setState({ isChoosing: true })}>
        {checker ?? t("goods-in.staff.title")}
      </Button>
      {isChoosing && staff && <StaffDialog staff={staff} checker={checker} />}
    </>
  );
}
