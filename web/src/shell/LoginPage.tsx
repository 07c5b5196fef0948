import { useState, type FormEvent, type ReactNode } from "react";
import { logIn, logoutReason } from "../api/login";
import { useStored } from "../api/storedValue";
import { Notice } from "../ui/states";
import { useTitle } from "./location";
import logo from "./logo.svg";

export function LoginPage(): ReactNode {
  const reason = useStored(logoutReason);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<Error | null>(null);
  useTitle("Log in");

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    setBusy(true);
    logIn(String(form.get("user")), String(form.get("password")))
      .catch(setError)
      .finally(() => setBusy(false));
  }

  return (
    <main className="login">
      <form className="card form" onSubmit={submit}>
        <img src={logo} alt="" width={44} height={44} />
        <h1>Log in to Firn</h1>
        {error && <Notice tone="bad">{error.message}</Notice>}
        {!error && reason && <Notice tone="info">{reason}</Notice>}
        <label>
          User
          <input name="user" autoComplete="username" autoCapitalize="none" required autoFocus />
        </label>
        <label>
          Password
          <input name="password" type="password" autoComplete="current-password" required />
        </label>
        <button className="primary" disabled={busy}>
          {busy ? "Logging in…" : "Log in"}
        </button>
      </form>
    </main>
  );
}
