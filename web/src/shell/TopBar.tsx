import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { logOut, type Login } from "../api/login";
import { Icon } from "../ui/Icon";
import { Link } from "../ui/Link";
import { urlOf, useLocation, type Page } from "./location";
import logo from "./logo.svg";
import { switchRole, useAvailableRoles } from "./roles";
import { switchTheme } from "./theme";

const SECTIONS: [Page, string][] = [
  ["", "Pipeline"],
  ["worksheets", "Worksheets"],
  ["projects", "Projects"],
];

function RoleChoice({ role }: { role: string }): ReactNode {
  const roles = new Set([role, ...useAvailableRoles()]);
  const change = useMutation({ mutationFn: switchRole });
  return (
    <>
      {change.error && (
        <span role="alert" className="tone-bad toned">
          {change.error.message}
        </span>
      )}
      <select aria-label="Role" value={role} onChange={(e) => change.mutate(e.target.value)}>
        {[...roles].sort().map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </>
  );
}

export function TopBar({ login }: { login: Login }): ReactNode {
  const { page } = useLocation();
  const section = page === "table" ? "" : page;
  return (
    <header className="top-bar">
      <Link to={urlOf("")} className="brand">
        <img src={logo} alt="" width={24} height={24} />
        Firn
      </Link>
      <nav aria-label="Sections">
        {SECTIONS.map(([target, label]) => (
          <Link key={target} to={urlOf(target)} current={target === section}>
            {label}
          </Link>
        ))}
      </nav>
      <span className="user muted">{login.user}</span>
      <RoleChoice role={login.pages.role ?? ""} />
      <button className="quiet" aria-label="Switch between light and dark" onClick={switchTheme}>
        <Icon name="theme" />
      </button>
      <button className="quiet" onClick={() => void logOut()}>
        Log out
      </button>
    </header>
  );
}
