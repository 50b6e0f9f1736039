package plugin

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/link"
	"txagent/store/msg"
)

// spoken lists the entries that the plugin can say. "plugin.not_rigid" is Words.NotRigid there.
func spoken() []msg.Entry {
	return []msg.Entry{
		link.TextNoDaemon, link.TextStranger, ps.TextAnswerTooLarge,
		textPluginConnecting, textPluginTurnedAway, TextPluginDaemonEnded, textPluginDaemonFailed, textPluginDaemonNotStarted, textPluginBrowserFailed,
		TextPluginUnitMissing, textPluginNoSuchFeature, TextPluginStudyChanging, textPluginStudyLost,
		textPluginUnreadable, textPluginNotRigid, textPluginNoNumber, textPluginNeedsTwo,
		msg.CodeTooLong, textPluginCompilerStuck, textPluginNotCompiled, textPluginCodeLostStudy,
		textPluginNotStandalone, textPluginFileExists, textPluginEmptyCopy,
		textPluginNoArm, textPluginBadTargets, textPluginJointCount, textPluginSolverAstray,
		textPluginBeyondLimits, textPluginPostureRefused, textPluginNotPutBack, textPluginNotPlayable, textPluginStillPlaying,
		textPluginNoPicture, textPluginNoZoom, textPluginNoCatia, textPluginCatiaDocument, textPluginCatiaSilent,
		textPluginSdkLacks, textPluginNotAsAsked, textPluginTookAlong, textPluginNoProgram, textPluginNotMoved, textPluginCopied, textPluginReplaced, textPluginNotActive,
		textPluginSwitchStuck, textPluginClosedForModeling,
		textPluginUnited, textPluginNoMesh, textPluginOddPrimitive, textPluginNotReloaded, textPluginNoZone, textPluginPointNotWritten,
	}
}

// generated is the C# for what the plugin shares with this program, so that it is written once.
func generated() []byte {
	var code strings.Builder
	code.WriteString("namespace TxAgent {\npublic static class Shared {\n")
	for _, constant := range []struct {
		name  string
		value any
	}{
		{"Protocol", ps.Protocol}, {"ExchangePath", ps.ExchangePath}, {"PollMilliseconds", int(ps.PollTime.Milliseconds())},
		{"MaxReportSize", ps.MaxReportSize}, {"RecentAnswers", ps.RecentAnswers}, {"NamedSelected", ps.NamedSelected},
		{"LoadTagLength", ps.LoadTagLength}, {"LoadTagLetters", ps.LoadTagLetters},
		{"LengthTolerance", geom.LengthTolerance}, {"RotationTolerance", geom.RotationTolerance},
		{"Types", strings.Trim(fmt.Sprint(ps.Types), "[]")}, // with spaces between
		{"MaxSource", ps.MaxSource}, {"KeptBuilds", ps.KeptBuilds}, {"MaxOutput", ps.MaxOutput}, {"MaxRows", ps.MaxRows},
		{"SliceTriangles", ps.SliceTriangles}, {"ConfigurationTolerance", ps.ConfigurationTolerance},
		{"ServerFile", link.FileName}, {"ManifestFile", manifestFile},
		{"LogFile", logFile}, {"OldLogFile", oldLogFile}, {"WebViewFolder", webViewDataFolder},
	} {
		switch value := constant.value.(type) {
		case string:
			fmt.Fprintf(&code, "public const string %s = %s;\n", constant.name, literal(value))
		case float64:
			fmt.Fprintf(&code, "public const double %s = %v;\n", constant.name, value)
		default:
			fmt.Fprintf(&code, "public const int %s = %d;\n", constant.name, value)
		}
	}
	code.WriteString("}\npublic static partial class Words {\n")
	for _, entry := range spoken() {
		words := entry.With()
		fmt.Fprintf(&code, "public static string %s(params object[] values) { return Fill(%s, %s, values); }\n",
			methodName(entry), literal(words.In(msg.English)), literal(words.In(msg.Chinese)))
	}
	code.WriteString("}\n}\n")
	return []byte(code.String())
}

func methodName(entry msg.Entry) (name string) {
	key := string(entry)
	for word := range strings.SplitSeq(key[strings.IndexByte(key, '.')+1:], "_") {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	return name
}

// literal is a C# string in ASCII, which reads the same in every code page.
func literal(text string) string {
	var escaped strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		if unit < ' ' || unit > '~' || unit == '"' || unit == '\\' {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		} else {
			escaped.WriteByte(byte(unit))
		}
	}
	return `"` + escaped.String() + `"`
}
