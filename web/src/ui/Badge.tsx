import type { ReactNode } from "react";
import { Icon, type IconName } from "./Icon";

export type Tone = "good" | "warn" | "bad" | "held" | "info" | "plain";

interface Props {
  tone: Tone;
  icon?: IconName;
  children: ReactNode;
}

export function Badge({ tone, icon, children }: Props): ReactNode {
  return (
    <span className={`badge tone-${tone}`}>
      {icon && <Icon name={icon} />}
      {children}
    </span>
  );
}
