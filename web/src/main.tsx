import { createRoot } from "react-dom/client";
import { App } from "./shell/App";
import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/shell.css";
import "./styles/pipeline.css";
import "./styles/table.css";
import "./styles/grid.css";
import "./styles/worksheet.css";
import "./styles/projects.css";

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
