import { useSyncExternalStore } from "react";
import { currentLogin } from "../api/login";
import { writeWorksheet } from "./saved";

const PAUSE_MS = 600;

/** Saves one worksheet after each pause in typing. Unsaved text outlasts its page and its login. */
export class Draft {
  /** Null once it has been saved. */
  unsaved: string | null = null;
  private status: "saved" | "saving" | Error = "saved";
  private timer?: ReturnType<typeof setTimeout>;
  private writes = Promise.resolve();
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly user: string,
    private readonly name: string,
  ) {}

  readonly change = (text: string): void => {
    this.unsaved = text;
    this.report("saving");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.save(), PAUSE_MS);
  };

  /** Never fails: the status tells. Writes take turns, so an old text cannot overtake a new one. */
  save(): Promise<void> {
    clearTimeout(this.timer);
    this.writes = this.writes.then(() => this.write()).catch((error: Error) => this.report(error));
    return this.writes;
  }

  readonly currentStatus = (): Draft["status"] => this.status;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  private async write(): Promise<void> {
    const text = this.unsaved;
    if (text === null) return;
    if (currentLogin.get()?.user !== this.user) throw new Error("You were logged out.");
    await writeWorksheet(this.name, text);
    if (this.unsaved !== text) return;
    this.unsaved = null;
    this.report("saved");
  }

  private report(status: Draft["status"]): void {
    this.status = status;
    this.listeners.forEach((listener) => listener());
  }
}

const drafts = new Map<string, Draft>();

addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some(({ unsaved }) => unsaved !== null)) event.preventDefault();
});

export function draftOf(name: string): Draft {
  const user = currentLogin.get()?.user ?? "";
  const key = JSON.stringify([user, name]);
  const draft = drafts.get(key) ?? new Draft(user, name);
  drafts.set(key, draft);
  return draft;
}

export function useSaveStatus(draft: Draft): "saved" | "saving" | Error {
  return useSyncExternalStore(draft.subscribe, draft.currentStatus);
}
