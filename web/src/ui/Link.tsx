import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { navigate } from "../shell/location";

interface Props extends ComponentProps<"a"> {
  to: string;
  current?: boolean;
}

export function Link({ to, current, ...rest }: Props): ReactNode {
  function follow(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(to);
  }
  return <a href={to} aria-current={current ? "page" : undefined} onClick={follow} {...rest} />;
}
