import { useMutation } from "@tanstack/react-query";
import { useEffect, useId, useRef, type FormEvent, type ReactNode } from "react";
import { Notice } from "./states";

interface Props {
  title: string;
  /** The label of the button that submits. */
  action: string;
  danger?: boolean;
  /** The dialog closes if this succeeds, and shows the error if not. */
  onSubmit: (field: (name: string) => string, form: FormData) => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog(props: Props): ReactNode {
  const { title, action, danger, onSubmit, onClose, children } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const close = (): void => dialog.current?.close();
  const work = useMutation({
    mutationFn: (form: FormData) => onSubmit((name) => String(form.get(name) ?? "").trim(), form),
    onSuccess: close,
  });
  useEffect(() => dialog.current?.showModal(), []);

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    work.mutate(new FormData(event.currentTarget));
  }

  return (
    <dialog
      ref={dialog}
      className="card"
      aria-labelledby={heading}
      onClose={onClose}
      onCancel={(event) => work.isPending && event.preventDefault()}
    >
      <form className="form" onSubmit={submit}>
        <h2 id={heading}>{title}</h2>
        {children}
        {work.error && <Notice tone="bad">{work.error.message}</Notice>}
        <footer>
          <button type="button" disabled={work.isPending} onClick={close}>
            Cancel
          </button>
          <button className={danger ? "danger" : "primary"} disabled={work.isPending}>
            {work.isPending && <span className="spinner" />}
            {action}
          </button>
        </footer>
      </form>
    </dialog>
  );
}
