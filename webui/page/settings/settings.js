import { api } from "../core/api.js";
import { t } from "../core/i18n.js";
import { backupsRow } from "../data/backups.js";
import { openDialog } from "../ui/dialog.js";
import { appearanceForm } from "./appearance.js";
import { encodingRow } from "./encoding.js";
import { foldersForm } from "./folders.js";
import { modelForm } from "./model.js";
import { aboutRow } from "./quit.js";

export async function showSettings() {
  const [settings, folders, encoding] = await Promise.all([api("GET", "model"), api("GET", "export-folders"), api("GET", "default-encoding")]);
  openDialog(t("settings"), modelForm(settings), foldersForm(folders), encodingRow(encoding), appearanceForm(), backupsRow(), aboutRow());
}
