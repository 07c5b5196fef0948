import { useLayoutEffect } from "react";
import { StoredValue, useStored } from "../api/storedValue";

/** Null follows the system. */
const chosenTheme = new StoredValue<"light" | "dark">("firn.theme");

export function useAppliedTheme(): void {
  const theme = useStored(chosenTheme);
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme ?? "";
  }, [theme]);
}

export function switchTheme(): void {
  const ofSystem = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (chosenTheme.get() ?? ofSystem) === "dark" ? "light" : "dark";
  chosenTheme.set(next === ofSystem ? null : next);
}
