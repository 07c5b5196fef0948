import { useSyncExternalStore } from "react";

/** A value in local storage, which all tabs share and components can follow. */
export class StoredValue<T> {
  private readonly listeners = new Set<() => void>();
  private text: string | null = null;
  private value: T | null = null;

  constructor(private readonly key: string) {
    addEventListener("storage", () => this.notify());
  }

  readonly get = (): T | null => {
    const text = localStorage.getItem(this.key);
    if (text !== this.text) {
      this.text = text;
      try {
        this.value = JSON.parse(text ?? "null") as T | null;
      } catch {
        this.value = null;
      }
    }
    return this.value;
  };

  set(value: T | null): void {
    if (value === null) localStorage.removeItem(this.key);
    else localStorage.setItem(this.key, JSON.stringify(value));
    this.notify();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  private notify(): void {
    this.listeners.forEach((listener) => listener());
  }
}

export function useStored<T>(stored: StoredValue<T>): T | null {
  return useSyncExternalStore(stored.subscribe, stored.get);
}
