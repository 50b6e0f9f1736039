package logic_test

import (
	"os"
	"testing"

	"github.com/xuri/excelize/v2"

	"txagent/agent/taglist"
	"txagent/store/msg"
)

func TestOneListInEveryLayoutGivesTheSameSignals(t *testing.T) {
	for name, content := range map[string]string{
		"english.csv":   "Name,Path,Data Type,Logical Address,Comment,Hmi Visible\nStart,Tags,Bool,%I0.0,go,True\nLamp,Tags,Bool,%Q4.1,,True\nSpeed,Tags,Int,%QW10,,True\n",
		"german.csv":    "Name;Pfad;Datentyp;Logische Adresse;Kommentar\r\nStart;Tags;Bool;%E0.0;go\r\nLamp;Tags;Bool;%A4.1;\r\nSpeed;Tags;Int;%AW10;\r\n",
		"chinese.tsv":   "PLC 变量表\n名称\t路径\t数据类型\t逻辑地址\t注释\nStart\t默认\tBool\t%I0.0\tgo\nLamp\t默认\tBool\t%Q4.1\t\nSpeed\t默认\tInt\t%QW10\t\n",
		"step7.sdf":     "\"Start      \",\"I      0.0\",\"BOOL   \",\"go     \"\r\n\"Lamp       \",\"A      4.1\",\"BOOL   \",\"       \"\r\n\"Speed      \",\"PQW   10  \",\"INT    \",\"       \"\r\n",
		"mapping.csv":   "Signal Name,Electrical Name,Internal Name,Type,Data Type,Address,Comment\nStart,=A1,di1,I,BOOL,0.0,go\nLamp,=A2,do1,Q,BOOL,4.1,\nSpeed,=A3,go1,Q,INT,10,\n",
		"tia.sdf":       "\"Start\",\"%I0.0\",\"Bool\",\"True\",\"True\",\"False\",\"go\",\"\",\"True\"\n\"Lamp\",\"%Q4.1\",\"Bool\",\"True\",\"True\",\"False\",\"\",\"\",\"True\"\n\"Speed\",\"%QW10\",\"Int\",\"True\",\"True\",\"False\",\"\",\"\",\"True\"\n",
		"tia.xml":       `<Tagtable><Tag type='Bool' remark='go' addr='%I0.0'>Start</Tag><Tag type='Bool' addr='%Q4.1'>Lamp</Tag><Tag type='Int' addr='%QW10'>Speed</Tag></Tagtable>`,
		"step7.asc":     "126,Start                   I       0.0 BOOL      go\r\n126,Lamp                    A       4.1 BOOL\r\n126,Speed                   PQW    10   INT\r\n",
		"no header.csv": "E 0.0;Start;BOOL;go\nA 4.1;Lamp;BOOL;\nAW 10;Speed;INT;\n",
		"czech.csv":     "Název;Datový typ;Adresa;Komentář\nStart;Bool;%I0.0;go\nLamp;Bool;%Q4.1;\nSpeed;Int;%QW10;\n",
		"japanese.csv":  "名前,データ型,アドレス,コメント\nStart,Bool,%I0.0,go\nLamp,Bool,%Q4.1,\nSpeed,Int,%QW10,\n",
		"blocks.csv":    "Name,Address,Comment\nStart,%I0.0,go\n\nName,Data Type,Address,Device\nLamp,Bool,%Q4.1,H1\nSpeed,Int,%QW10,M1\n",
		"own.csv":       "name,signal_type,data_type,address,comment\nStart,input,BOOL,I0.0,go\nLamp,output,BOOL,Q4.1,\nSpeed,output,INT,QW10,\n",
	} {
		t.Run(name, func(t *testing.T) {
			r := open(t, parse(t, `{"name": "Empty"}`))
			list := r.upload(name, content)
			r.do("import_signals", list, "Created 3 signals", "Columns taken")
			r.shows(r.do("list_cee_signals", `{}`), signalColumns, "Start input BOOL I0.0 go", "Lamp output BOOL Q4.1", "Speed output INT QW10")
			r.shows(r.do("audit_signals", list, "the same in the study: 3"), "problem")
			r.leavesAlone(func() { r.do("import_signals", list, "No signal was created", "already: 3") })
		})
	}
}

const revisedTags = `Name,Data Type,Logical Address,Comment
Close,Bool,%Q0.0,夹紧
Closed,Bool,%I0.5,
Opened,Bool,%I0.1,open
Speed,Word,%QW10,
Fresh,Bool,%I2.0,
Inside,Bool,%I11.3,
Status,Word,%IW20,
Ready,Bool,%I21.0,
Again,Bool,%I3.0,
Again,Bool,%I3.1,
Fresh,Bool,%I2.0,
Marker,Word,%MW20,
Delay,TOD,%ID40,
Speed2,Int,%QW1x,
<Robot>_Home,Bool,%I6.0,
,Bool,%I7.0,spare
`

func TestEveryRowOfAListIsAccountedFor(t *testing.T) {
	r := openFile(t, "cell")
	list := r.upload("tags.csv", revisedTags)
	r.shows(r.do("audit_signals", list, "Rows in the list: 16, the same in the study: 1, not compared: 8"), "problem name against _row",
		"differs Closed input BOOL I0.5 3", "differs Speed output WORD QW10 5",
		"address_taken Inside Position IW10 7", "address_taken Status Ready I21.0 8", "address_taken Ready Status IW20 9",
		"only_in_list Fresh 6", "only_in_study CloseManual", "only_in_study Position", "only_in_study Lamp",
		"comment_differs Opened open 4", "repeated Again Bool %I3.0 10", "repeated Again Bool %I3.1 11", "unreadable Speed2 Int %QW1x 15",
		"unsupported Marker Word %MW20 13", "unsupported Delay TOD %ID40 14", "placeholder <Robot>_Home Bool %I6.0 16",
		"no_name Bool %I7.0 17", "duplicate Fresh Bool %I2.0 12")

	r.do("import_signals", list, "Created 1 signal (rows in the list: 16, in the study already: 1, differing or left out: 14)",
		"Closed I0.0 (_row 3; input BOOL I0.5)", "Marker (_row 13; Word %MW20)", "In row 15, “%QW1x” is not an address")
	r.shows(r.do("list_cee_signals", `{}`), "name data_type address", "Close BOOL Q0.0", "CloseManual BOOL Q0.1", "Closed BOOL I0.0",
		"Opened BOOL I0.1", "Speed INT QW10", "Speed2 INT QW12", "Position WORD IW10", "Lamp BOOL", "Fresh BOOL I2.0")
}

func TestOnlyWhatAListStatesIsCompared(t *testing.T) {
	r := openFile(t, "cell")
	list := r.upload("mapping.csv", mappingHeader+"Clamp,LB,speed,Speed,Q,QW10,,\nSlide,LB,speed,Speed,Q,QW10,,\nSlide,LB,force,Force,I,IW30,,\nSlide,LB,flag,Flag,Q,No Address,,\n")
	r.do("import_signals", list, "Created 2 signals", "already: 1", "Force WORD, Flag BOOL", "exactly repeat")

	r = openFile(t, "faults")
	r.leavesAlone(func() {
		r.do("import_signals", r.upload("names.csv", "Name,Direction\nTwin,output\nCount,output\nWord,output\nNew,sideways\n"),
			"already: 1", "several signals in the study have the name (1)", "Word IW10 (_row 4; output BOOL)", "“sideways” is not a direction")
	})
}

func TestColumnsInDoubtAreAsked(t *testing.T) {
	r := openFile(t, "cell")
	const content = "Symbol,Name,Address,Address,Comment\nS1,Start,I1.0,I2.0,x\nS2,Stop,I1.1,I2.1,y\n"
	r.fails("import_signals", r.upload("a.csv", content), taglist.TextSignalColumnInDoubt, "could be name: Symbol, Name")
	r.fails("audit_signals", r.upload("a.csv", content, `"columns": {"name": "Name"}`), taglist.TextSignalColumnInDoubt, "Address, Address_2")
	r.fails("import_signals", r.upload("a.csv", content, `"columns": {"title": "Name"}`), taglist.TextSignalRoleUnknown)
	r.fails("import_signals", r.upload("a.csv", content, `"columns": {"name": "Nom"}`), taglist.TextSignalColumnUnknown, "Symbol, Name")
	r.fails("import_signals", r.upload("welds.csv", "Name,X,Y,Z\nWP1,1,2,3\n"), taglist.TextSignalColumnMissing, "as address")
	r.do("import_signals", r.upload("a.csv", content, `"columns": {"name": "name", "address": "Address_2", "comment": ""}`), "name = Name, address = Address_2.")
	r.shows(r.do("list_cee_signals", `{"name_filter": "St"}`), signalColumns, "Start input BOOL I2.0", "Stop input BOOL I2.1")
}

func TestStruckRowsAndOtherSheetsAreLeftOutAndNamed(t *testing.T) {
	r := openFile(t, "cell")
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	book := excelize.NewFile()
	_, err := book.NewSheet("ST020")
	must(err)
	for cell, row := range map[string][]string{"A1": {"Name", "Logical Address"}, "A2": {"Old", "%I5.0"}, "A3": {"New", "%I5.0"}} {
		must(book.SetSheetRow("Sheet1", cell, &row))
		must(book.SetSheetRow("ST020", cell, &row))
	}
	style, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Strike: true}})
	must(err)
	must(book.SetCellStyle("Sheet1", "A2", "B2", style))
	content, err := book.WriteToBuffer()
	must(err)
	r.do("import_signals", r.upload("tags.xlsx", content.String()), "Created 1 signal", "struck out (1): Old (_row 2; %I5.0)", "other sheets were not read: ST020")
}

func TestAddressesAndCommentsKeepTheirSpelling(t *testing.T) {
	r := open(t, parse(t, `{"name": "Empty"}`))
	list := r.upload("mapping.csv", "Signal Name,Type,Address,Comment\na,I,100.0,1.10\nb,I,100.1,2.50\nc,Q,102.10,\n")
	r.do("import_signals", list, "Created 2 signals", "“102.10” is not an address")
	r.shows(r.do("list_cee_signals", `{}`), signalColumns, "a input BOOL I100.0 1.10", "b input BOOL I100.1 2.50")
}

func TestACommentWithItsLanguage(t *testing.T) {
	r := open(t, parse(t, `{"name": "Empty"}`))
	r.do("import_signals", r.upload("tags.csv", "Name,Address,Comment [en-US]\na,%I0.0,go\n"))
	r.do("import_signals", r.upload("tags.csv", "Name,Address,Comment,Comment [de-DE]\nb,%I0.1,stop,halt\n"))
	r.shows(r.do("list_cee_signals", `{}`), "name comment", "a go", "b stop")
	r.fails("import_signals", r.upload("tags.csv", "Name,Address,Comment [en-US],Comment [zh-CN]\nc,%I0.2,go,走\n"), taglist.TextSignalColumnInDoubt)
}

func TestEveryAddressOfAListTakesItsBytes(t *testing.T) {
	r := open(t, parse(t, `{"name": "Empty"}`))
	r.do("create_cee_signal", `{"signal_type": "input", "name": "Old", "address": "I100.0"}`)
	list := r.upload("tags.csv", `Name,Data Type,Address
Count,UInt,%IW60
InCount,Bool,%I61.0
Delay,Time,%ID64
Day,Date,%IW70
InDay,Bool,%I71.7
Long,LInt,%I80.0
InLong,Bool,%I87.0
AfterLong,Bool,%I88.0
Drive,DriveStatus,%I90.0
InDrive,Bool,%I90.5
OnOld,Word,%IW100
InOnOld,Bool,%I101.0
`)
	r.do("import_signals", list, "Created 2 signals", "Count UInt → WORD, Delay Time → DINT", "InCount I61.0 (_row 3; Count IW60)", "InDay I71.7 (_row 6; Day IW70)")
	r.shows(r.do("list_cee_signals", `{}`), "name data_type address", "Old BOOL I100.0", "Delay DINT ID64", "AfterLong BOOL I88.0")
}

func TestAnAddressAndANameNeedNoHeader(t *testing.T) {
	r := open(t, parse(t, `{"name": "Empty"}`))
	r.do("import_signals", r.upload("a.csv", "%I0.0;Start\n%Q0.1;Lamp\n"), "Created 2 signals", "name = B, address = A")
	r.do("import_signals", r.upload("a.txt", "Stop I1.0\nHorn Q1.1\n"), "Created 2 signals")
	r.shows(r.do("list_cee_signals", `{}`), "name address", "Start I0.0", "Lamp Q0.1", "Stop I1.0", "Horn Q1.1")
}

func TestOtherMakersListsAreNamedWithAdviceThatWorks(t *testing.T) {
	r := open(t, parse(t, `{"name": "Empty"}`))
	for name, want := range map[string]msg.Entry{"rockwell.csv": taglist.TextRockwellList, "gx.csv": taglist.TextMitsubishiList} {
		content, err := os.ReadFile("../../files/testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		r.fails("import_signals", r.upload(name, string(content)), want)
	}
	r.fails("import_signals", r.upload("a.csv", "Name,Address\nStart,X1F\nLamp,Y10\n"), taglist.TextMitsubishiList)
	r.do("import_signals", r.upload("a.csv", "Name,Direction,Data Type\nX0,input,BOOL\nY10,output,BOOL\n"), "Created 2 signals")
}

func TestArraysAndStringsTakeTheirLengthAndStructuresAreNamed(t *testing.T) {
	r := open(t, parse(t, `{"name": "Empty"}`))
	list := r.upload("tags.csv", `Nom;Type de données;Adresse
Bytes;Array[0..11] of Byte;%I200.0
InBytes;Bool;%I211.7
AfterBytes;Int;%IW212
Bits;Array [1..9] of Bool;%Q10.0
InBits;Bool;%Q11.0
Text;String[10];%I400.0
InText;Bool;%I411.0
AfterText;Bool;%I412.0
Robot;UDT_Robot;%I500.0
`)
	r.do("import_signals", list, "Created 2 signals", "how long these tags are (1): Robot (UDT_Robot %I500.0)")
	r.shows(r.do("list_cee_signals", `{}`), "name data_type address", "AfterBytes INT IW212", "AfterText BOOL I412.0")
}
