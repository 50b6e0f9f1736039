// Gathers the texts of all folders. main.js imports it first, since a module may use a text as it loads.

import { chatTexts } from "./chat/texts.js";
import { addTexts } from "./core/i18n.js";
import { coreTexts } from "./core/texts.js";
import { dataTexts } from "./data/texts.js";
import { memoryTexts } from "./memory/texts.js";
import { panelTexts } from "./panel/texts.js";
import { planTexts } from "./plan/texts.js";

export const allTexts = { ...coreTexts, ...chatTexts, ...dataTexts, ...memoryTexts, ...panelTexts, ...planTexts };

addTexts(allTexts);
