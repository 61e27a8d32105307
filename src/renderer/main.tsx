import "./styles/index.css";
import "./i18n/languages.ts";
import { createRoot } from "react-dom/client";
import { followStatus } from "./api/status.ts";
import { App } from "./app/app.tsx";
import { loadPreferences } from "./app/preferences.ts";

void followStatus();
await loadPreferences();
const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
