package cli

import (
	"github.com/alecthomas/kong"

	"txagent/store/msg"
)

// helpTexts fills the ${names} of the help tags, in the user's language.
func helpTexts() kong.Vars {
	texts := kong.Vars{"version": version}
	for name, entry := range map[string]msg.Entry{
		"data": msg.HelpData, "print_version": msg.HelpPrintVersion, "serve": msg.HelpServe, "stop": msg.HelpStop,
		"ask": msg.HelpAsk, "tool": msg.HelpTool, "table": msg.HelpTable, "approvals": msg.HelpApprovals,
		"approve": msg.HelpApprove, "deny": msg.HelpDeny, "mcp": msg.HelpMCP, "fake": msg.HelpFake, "plugin": msg.HelpPlugin,
		"install": msg.HelpInstall, "uninstall": msg.HelpUninstall, "import": msg.HelpImport, "doctor": msg.HelpDoctor,
		"backup": msg.HelpBackup, "restore": msg.HelpRestore,

		"serve_addr": msg.HelpServeAddr, "serve_demo": msg.HelpServeDemo, "serve_cell": msg.HelpServeCell,
		"serve_no_open": msg.HelpServeNoOpen, "fake_cell": msg.HelpFakeCell, "import_path": msg.HelpImportPath,
		"ps_dir": msg.HelpPSDir, "install_webview": msg.HelpInstallWebView, "doctor_out": msg.HelpDoctorOut,
		"window": msg.HelpWindow, "use_demo": msg.HelpUseDemo, "json": msg.HelpJSON, "tool_name": msg.HelpToolName,
		"tool_json": msg.HelpToolJSON, "tool_args": msg.HelpToolArgs, "tool_approve": msg.HelpToolApprove,
		"tool_rows": msg.HelpToolRows, "tool_describe": msg.HelpToolDescribe, "ask_text": msg.HelpAskText,
		"ask_file": msg.HelpAskFile, "ask_conversation": msg.HelpAskConversation, "ask_mode": msg.HelpAskMode,
		"ask_remote": msg.HelpAskRemote, "table_handle": msg.HelpTableHandle, "table_format": msg.HelpTableFormat,
		"table_out": msg.HelpTableOut, "approval_id": msg.HelpApprovalID, "deny_reason": msg.HelpDenyReason,
		"backup_target": msg.HelpBackupTarget, "restore_source": msg.HelpRestoreSource, "restore_list": msg.HelpRestoreList,
	} {
		texts[name] = words(entry.With())
	}
	return texts
}
