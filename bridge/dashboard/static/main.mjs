/** Starts the page. Each part listens for what it shows; this one keeps the language and the theme. */

import "./socket.mjs";
import "./worlds.mjs";
import "./input.mjs";
import "./sample-bar.mjs";
import "./rehearsal-files.mjs";
import "./token-panel.mjs";
import "./sheet-panel.mjs";
import "./light-panel.mjs";
import "./pairs-panel.mjs";
import "./legend.mjs";
import "./notices.mjs";
import "./playing.mjs";
import "./first-run-link.mjs";
import { keepAppearance } from "./choices.mjs";
import { changed } from "./state.mjs";
import { setTheme } from "./theme.mjs";

keepAppearance(setTheme, () => changed("language"));
