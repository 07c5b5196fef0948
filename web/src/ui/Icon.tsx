import type { ReactNode } from "react";

const PATHS = {
  alert: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
  blocked: "M8 2a6 6 0 100 12A6 6 0 008 2zM3.8 3.8l8.4 8.4",
  check: "M3 8.5l3.2 3L13 4.5",
  chevron: "M6 3.5L10.5 8 6 12.5",
  clock: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 4.8V8l2.2 1.4",
  close: "M4 4l8 8M12 4l-8 8",
  database: "M3 4c0-2.6 10-2.6 10 0S3 6.6 3 4v8c0 2.6 10 2.6 10 0V4M3 8c0 2.6 10 2.6 10 0",
  download: "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  dynamic: "M9 1.5L3.5 9H8l-1 5.5L12.5 7H8z",
  file: "M4 2h5l3.5 3.5V14H4zM9 2v3.5h3.5",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  folder: "M2 3.5h4.2L7.7 5H14v7.5H2z",
  frozen: "M8 1.5v13M2.4 4.7l11.2 6.6M2.4 11.3l11.2-6.6M6.3 2.6L8 4l1.7-1.4M6.3 13.4L8 12l1.7 1.4",
  git: "M5 2v8a1.8 1.8 0 100 3.6A1.8 1.8 0 005 10M11.5 6.6a1.8 1.8 0 100-3.6 1.8 1.8 0 000 3.6c0 2.4-3 2.6-6.5 3",
  minus: "M3.5 8h9",
  open: "M3 8h10M9 4l4 4-4 4",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M4.5 3l8.5 5-8.5 5z",
  plus: "M3.5 8h9M8 3.5v9",
  refresh: "M13 8a5 5 0 11-1.7-3.8L13 5.8M13 2.5v3.3H9.7",
  table: "M2.5 3h11v10h-11zM2.5 6.5h11M6.5 6.5V13",
  theme: "M13.5 9.5A5.8 5.8 0 016.5 2.5a5.8 5.8 0 107 7z",
  upload: "M8 10.5v-8M4.5 6L8 2.5 11.5 6M3 13.5h10",
  view: "M1.5 8c3.3-6 9.7-6 13 0-3.3 6-9.7 6-13 0zM8 6.3a1.7 1.7 0 100 3.4 1.7 1.7 0 000-3.4z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
