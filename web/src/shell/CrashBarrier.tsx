import { Component, type ReactNode } from "react";
import { Failure } from "../ui/states";

interface State {
  error: Error | null;
}

/** Keeps a fault in one page from blanking the whole console. */
export class CrashBarrier extends Component<{ children: ReactNode }, State> {
  override state: State = { error: null };

  static getDerivedStateFromError(error: Error): State {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <Failure error={error} retry={() => location.reload()} /> : this.props.children;
  }
}
