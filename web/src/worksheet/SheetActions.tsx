import { useQueryClient } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { navigate, urlOf } from "../shell/location";
import { FormDialog } from "../ui/FormDialog";
import { draftOf } from "./drafts";
import { listWorksheets, readWorksheet, removeWorksheet, writeWorksheet } from "./saved";

export function SheetActions({ name }: { name: string }): ReactNode {
  const client = useQueryClient();
  const [dialog, setDialog] = useState<"rename" | "delete" | null>(null);
  const close = (): void => setDialog(null);

  async function leaveFor(next: string | null): Promise<void> {
    await removeWorksheet(name);
    draftOf(name).unsaved = null;
    client.removeQueries({ queryKey: ["run", name] });
    await client.invalidateQueries({ queryKey: ["worksheets"] });
    navigate(urlOf("worksheets", { name: next }), "replace");
  }

  async function rename(next: string): Promise<void> {
    if (next === name) return;
    if (!next) throw new Error("A worksheet needs a name.");
    if ((await listWorksheets()).includes(next))
      throw new Error("Another worksheet has that name.");
    await draftOf(name).save();
    await writeWorksheet(next, draftOf(name).unsaved ?? (await readWorksheet(name)));
    await leaveFor(next);
  }

  async function remove(): Promise<void> {
    await draftOf(name).save();
    await leaveFor(null);
  }

  return (
    <>
      <button className="quiet" onClick={() => setDialog("rename")}>
        Rename
      </button>
      <button className="quiet" onClick={() => setDialog("delete")}>
        Delete
      </button>
      {dialog === "rename" && (
        <FormDialog
          title="Rename the worksheet"
          action="Rename"
          onSubmit={(field) => rename(field("name"))}
          onClose={close}
        >
          <label>
            Name
            <input name="name" defaultValue={name} maxLength={60} required />
          </label>
        </FormDialog>
      )}
      {dialog === "delete" && (
        <FormDialog
          title={`Delete ${name}?`}
          action="Delete"
          danger
          onSubmit={remove}
          onClose={close}
        >
          <p>Its text cannot be brought back.</p>
        </FormDialog>
      )}
    </>
  );
}
