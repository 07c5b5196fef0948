import type { ReactNode } from "react";

interface Props {
  /** Those without a value are left out. */
  facts: Record<string, ReactNode>;
  look?: "list" | "figures";
}

export function Facts({ facts, look = "list" }: Props): ReactNode {
  const known = Object.entries(facts).filter(([, value]) => value || value === 0);
  return (
    <dl className={`facts-${look}`}>
      {known.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
