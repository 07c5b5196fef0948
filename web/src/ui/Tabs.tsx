import type { ReactNode } from "react";
import { useLocation } from "../shell/location";
import { Link } from "./Link";

interface Props {
  label: string;
  /** The parameter of the URL that holds the choice. */
  param: string;
  choices: Record<string, string>;
  current: string;
  look?: "tabs" | "segments";
}

export function Tabs({ label, param, choices, current, look = "tabs" }: Props): ReactNode {
  const { urlWith } = useLocation();
  return (
    <nav className={look} aria-label={label}>
      {Object.entries(choices).map(([value, text]) => (
        <Link key={value} to={urlWith({ [param]: value })} current={value === current}>
          {text}
        </Link>
      ))}
    </nav>
  );
}

/** The choice that a URL names, or else the first. */
export function chosen<K extends string>(choices: Record<K, unknown>, value?: string): K {
  const keys = Object.keys(choices) as K[];
  return keys.find((key) => key === value) ?? (keys[0] as K);
}
