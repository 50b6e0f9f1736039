package code

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/memory"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/plugin/plugintest"
	"txagent/store"
	"txagent/store/msg"
)

func TestCodeThatDoesNotReturnMakesPSBusyAndLaterJobsExpire(t *testing.T) {
	t.Parallel()
	r, signal := start(t), filepath.Join(t.TempDir(), "go on")
	_, later, err := r.Gate.Call(t.Context(), tool.Caller{Name: "test"}, "run_csharp", []byte(argument("code", find+`find("B").Name = "Late";`)))
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() {
		code := fmt.Sprintf(`while (!System.IO.File.Exists(%q)) System.Threading.Thread.Sleep(10); throw new Exception("at last");`, signal)
		_, _, err := r.Gate.Call(ctx, tool.Caller{Name: "test", Chat: trusting{}}, "run_csharp", []byte(argument("code", code)))
		ended <- err
	}()
	r.await(ps.Busy)
	stop()
	_, err = r.Gate.Answer(t.Context(), later.ID, true, "")
	fails(t, err, "is busy, so nothing was run")
	fails(t, <-ended, "It is not known whether")

	if err = os.WriteFile(signal, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	plugintest.Await(t, "the late answer on record", func() bool {
		text := r.ok(r.Call("list_changes", "{}")).Text
		return strings.Count(text, string(store.Failed)) >= 2 && !strings.Contains(text, string(store.Unknown))
	})
	if r.await(ps.Ready); r.count("Late") != 0 || r.host.UndoGroups() != 1 {
		t.Error("the job that expired ran")
	}
}

type trusting struct{}

func (trusting) ID() string              { return "" }
func (trusting) Window() (string, error) { return "", nil }
func (trusting) Mode() tool.Mode         { return tool.AutoAll }

func TestOnlyWhatIsApprovedIsLoadedAndRun(t *testing.T) {
	t.Parallel()
	r := start(t)
	denied := find + "find(\"B\").Delete(); // 删除\r\n"
	preview, err := r.Preview("run_csharp", argument("code", denied))
	if err != nil || preview.Code != denied || preview.Revertible || preview.Harmless {
		t.Fatalf("got %+v, %v", preview, err)
	}
	has(t, preview.Summary.Error(), "Run 2 lines")

	counting := find + `find("C").Name = "C"; log(null); log("a\ud800"); log("" + double.Parse("1.5"));
		return AppDomain.CurrentDomain.GetAssemblies().Count(one => one.GetType("Script") != null);`
	r.ok(r.run(counting))
	result := r.ok(r.run(counting))
	if want := "The code ran and returned: 1\nLog:\na\ufffd\n1.5"; result.Text != want || r.count("B") != 1 || r.host.UndoGroups() != 2 {
		t.Errorf("got %q in %d undo groups", result.Text, r.host.UndoGroups())
	}
	if _, err = r.Revert(result.Change); err == nil {
		t.Error("code was reverted")
	}
}

func TestCompileErrorsNameWhatReallyExists(t *testing.T) {
	t.Parallel()
	r := start(t)
	_, err := r.Preview("run_csharp", argument("code", `var doc = TxApplication.ActiveDocument;
		log(doc.PhysicalRot.ToString());
		log(TxApplication.ActivSelection.ToString());
		TxRobbot robot = null;
		log(File.ReadAllText("a"));
		((ITxObject)doc.PhysicalRoot).GetDirectDescendants(null);
		log(new TxVector(1, 2).ToString());
		doc.GetObjectsByName(1);
		log(new List<int>().Size);
		((TxFrame)null).AbsolutLocation = null;`))
	fails(t, err, "nothing was run", "Line 2: CS1061", "TxPhysicalRoot PhysicalRoot { get; }", "Line 3: CS0117", "static TxSelection ActiveSelection",
		"Line 4: CS0246", "The nearest types: TxRobot,", "The nearest types: System.IO.File", "GetDirectDescendants is declared by: ITxObjectCollection",
		"new TxVector(double x, double y, double z)", "TxObjectList GetObjectsByName(string name)", "AbsoluteLocation { get; set; } (cast to ITxLocatableObject)")
	has(t, signatures(err), "CS1061:TxDocument.PhysicalRot CS0117:TxApplication.ActivSelection CS0246:TxRobbot CS0103:File",
		"CS1729:TxVector.new CS1502:TxDocument.GetObjectsByName CS1503:int>string CS1061:List.Size")
	has(t, msg.From(err).In(msg.Chinese), "第 2 行", "最接近的成员")

	_, err = r.run("int a = 1;\nlog($\"{a}\");")
	fails(t, err, "Line 2 looks newer than C# 5", "string.Format")
	_, err = r.run("return 1")
	fails(t, err, "At the end, where a semicolon")
	_, err = r.run(`return F(); } static int F() { return 1; } static object G() {`)
	fails(t, err, "the body of one method")
	if strings.Contains(err.Error(), "txagent_") || r.host.UndoGroups() != 0 {
		t.Errorf("got %v", err)
	}
}

func TestAnExceptionIsAFailureThatKeepsItsLog(t *testing.T) {
	t.Parallel()
	r := start(t)
	_, err := r.run(find + "var b = find(\"B\");\nb.Delete(); log(\"deleted\");\nlog(b.Name);\nlog(\"never\");")
	fails(t, err, "Error: The code failed at line 4: TxInvalidObjectException", "stays", "Ctrl+Z", "Log:\ndeleted")
	if r.count("B") != 0 || msg.From(err).Code() != "code_failed" || !strings.HasPrefix(signatures(err), "TxInvalidObjectException:") {
		t.Errorf("got %v, signed %s", err, signatures(err))
	}
	has(t, signatures(err), ":ITxObject.Name")

	_, err = r.run(find + "return new[] { \"C\", \"Nobody\" }\n.Select(name => find(name).Name = \"Lazy\");")
	fails(t, err, "at line 1: NullReferenceException")
	if r.count("Lazy") != 1 {
		t.Error("the lazy query did not run")
	}

	r.host.On("RefreshDisplay", 1, "Reload")
	_, err = r.run(`log("before"); TxApplication.RefreshDisplay(); return 1;`)
	fails(t, err, "closed or reloaded", "ids are stale", "Log:\nbefore")
}

func TestOutputIsBounded(t *testing.T) {
	t.Parallel()
	r := start(t)
	result := r.ok(r.run(`for (int i = 0; i < 1000000; i++) log("line " + i);
		new System.Threading.Thread(() => { while (true) { log("other"); System.Threading.Thread.Sleep(5); } }).Start();
		return new string('焊', 10000000);`))
	has(t, result.Text, "cut at 5000", "characters of its middle:\nline 0\nline 1\n", "line 999999")
	if count := utf8.RuneCountInString(result.Text); count > 2*ps.MaxOutput+200 {
		t.Errorf("it has %d characters", count)
	}

	result = r.ok(r.run(`return Enumerable.Range(0, int.MaxValue).SelectMany(i => Enumerable.Repeat(i, int.MaxValue));`))
	if has(t, result.Text, "more than 5000 items"); len(r.Rows(result.Table).Rows) != ps.MaxRows || strings.Contains(result.Text, "other") {
		t.Errorf("got %.300s", result.Text)
	}

	result = r.ok(r.run(find + `var loop = new List<object>(); loop.Add(loop);
		var gone = find("C"); gone.Delete();
		return new object[] { find("B"), new { name = "N", z = 0.25, at = new TxVector(1, 2, 3.5) }, null, double.NaN, long.MaxValue, loop, gone,
			new UriBuilder { Password = "throws" }, Enumerable.Range(1, int.MaxValue), new KeyValuePair<string, bool>("k", true) };`))
	has(t, r.rows(result), "id|name|class|z|at|value|Key|Value\n", "|B|TxFrame|", "|N||0.25|(1, 2, 3.5)|", "|NaN|", "|9223372036854775807|",
		"|[[[List<object>]]]|", "<TxFrame: TxInvalidObjectException", "<UriBuilder: UriFormatException", "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, ...]", "|k|true")
}

func TestTheFakeSaysThatItNeedsARealPS(t *testing.T) {
	r := tooltest.New(t, &fake.Cell{})
	r.Add(Tools(memory.New(r.DB))...)
	for name, arguments := range everyCall {
		if _, err := r.Preview(name, arguments); !textCodeNeedsPS.Is(err) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

var everyCall = map[string]string{
	"run_csharp": `{"code": "return 1;"}`, "list_types": `{"keyword": "Robot"}`,
	"inspect_type": `{"type_name": "TxRobot"}`, "inspect_object": `{"name": "B"}`,
}

func TestAMissingUnitGivesTheCompilersMessage(t *testing.T) {
	t.Parallel()
	installed := plugintest.Variant{}.Installed(t)
	manifest, err := installed.Manifest()
	for i, unit := range manifest.Units {
		if unit.Name == "Code" || unit.Name == "Reflect" {
			manifest.Units[i].Error = "error CS0246: no TxVector"
		}
	}
	if err != nil || manifest.Write(installed.Folder()) != nil {
		t.Fatal("the manifest was not changed", err)
	}
	r := startWith(t, plugintest.Options{PS: installed})
	for name, arguments := range everyCall {
		_, err := r.Preview(name, arguments)
		fails(t, err, "error CS0246: no TxVector")
	}
}
