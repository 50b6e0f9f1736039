package taglist

import (
	"math/rand/v2"
	"testing"

	"txagent/ps"
	"txagent/store/msg"
)

func TestAddressesAreReadInEverySpelling(t *testing.T) {
	for text, want := range map[string]string{
		"%I0.0": "input BOOL I0.0", "E 0.0": "input BOOL I0.0", "I      0.0": "input BOOL I0.0", "%IX0.0": "input BOOL I0.0",
		"a\u00a04.7 ": "output BOOL Q4.7", "q012.1": "output BOOL Q12.1", "QW10": "output WORD QW10", "AW 10": "output WORD QW10",
		"PEW 256": "input WORD IW256", "PQD  300": "output DWORD QD300", "%IW64:P": "input WORD IW64", "%i1.2:p": "input BOOL I1.2",
		"eb 3": "input BYTE IB3", "AD4": "output DWORD QD4", "%QL8": "output LREAL Q8.0",
	} {
		if spec, err := Specify("", "", text); err != nil || spec.String() != want {
			t.Errorf("%q gives %v, %v; want %s", text, spec, err, want)
		}
	}
}

func TestDirectionTypeAndAddressMustAgree(t *testing.T) {
	for _, c := range []struct {
		direction, dataType, address, want string
		refusal                            msg.Entry
	}{
		{Input, " Int ", "IW2", "input INT IW2", ""},
		{"", "real", "%QD4", "output REAL QD4", ""},
		{"", "LReal", "%I16.0", "input LREAL I16.0", ""},
		{Output, "", "3.4", "output BOOL Q3.4", ""},
		{Output, "DINT", "8", "output DINT QD8", ""},
		{Display, "", "", "display BOOL", ""},
		{Output, "", "8", "", textAddressWithoutWidth},
		{"", "", "3.4", "", textDirectionMissing},
		{Input, "", "Q0.0", "", textAddressOfOtherArea},
		{Input, "BOOL", "IB0", "", textAddressOfOtherWidth},
		{Input, "BYTE", "I0.0", "", textAddressOfOtherWidth},
		{Input, "REAL", "IW0", "", textAddressOfOtherWidth},
		{Input, "LREAL", "I0.1", "", textAddressOfOtherWidth},
		{Input, "Char", "IB0", "", textDataTypeUnsupported},
		{"", "Time", "ID0", "input DINT ID0", ""},
		{"", "Ｂｏｏｌ.", "％Ｉ６０．１", "input BOOL I60.1", ""},
		{"", "UInt", "%IW60", "input WORD IW60", ""},
		{"", "UDInt", "%QD60", "output DWORD QD60", ""},
		{"", "USInt", "%IB60", "input BYTE IB60", ""},
		{"", "", "I65535.7", "input BOOL I65535.7", ""},
		{"", "", "IW65535", "", textAddressTooHigh},
		{"", "", "I999999.0", "", textAddressTooHigh},
		{Display, "", "I0.0", "", textAddressOnDisplay},
	} {
		spec, err := Specify(c.direction, c.dataType, c.address)
		if c.refusal != "" && !c.refusal.Is(err) || c.refusal == "" && (err != nil || spec.String() != c.want) {
			t.Errorf("%+v gives %v, %v", c, spec, err)
		}
	}
}

func TestWhatIsNoAddress(t *testing.T) {
	for want, texts := range map[msg.Entry][]string{
		textAddressUnreadable: {"I0.8", "I0.10", "I10", "IX1", "IW10.3", "I-1.0", "I 1 0.0", "I0.0.0", "I0,0", "IW", "%", "%1.0", "IW99999999999999999999", "Start"},
		textAddressNotIO:      {"%MW20", "M 1.0", "%T5", "Z 3", "%DB1.DBX0.0", "FC     12", "sfb 4", "UDT 1"},
	} {
		for _, text := range texts {
			if a, err := parseAddress(text); !want.Is(err) {
				t.Errorf("%q gives %v, %v", text, a, err)
			}
		}
	}
}

func FuzzAddress(f *testing.F) {
	for _, seed := range []string{"%I0.0", "E 0.0", "PEW 256", "%IW64:P", "I0.8", "%MW20", "10", "\xff", "QL999999"} {
		f.Add(seed, "")
		f.Add(seed, "LReal")
	}
	f.Fuzz(func(t *testing.T, text, dataType string) {
		spec, err := Specify(Input, dataType, text)
		if err != nil {
			if msg.Internal.Is(msg.From(err)) {
				t.Fatalf("%q: %v is not in the catalogue", text, err)
			}
			return
		}
		again, err := Specify(Input, spec.DataType, spec.IEC())
		if err != nil || Unplaced(spec) || !(ps.Value{Signal: spec}).Equal(ps.Value{Signal: again}) {
			t.Fatalf("%q gives %v, which reads back as %v, %v", text, spec, again, err)
		}
	})
}

func TestOverlapsAreThoseOfComparingEveryPair(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	meet := func(a, b *ps.SignalSpec) bool {
		first, second := 8*a.Address.Byte+a.Address.Bit, 8*b.Address.Byte+b.Address.Bit
		return a != b && a.Direction == b.Direction && first < second+BitsOf(b.DataType) && second < first+BitsOf(a.DataType)
	}
	for range 300 {
		all := make([]*ps.Object, 1+random.IntN(30))
		for i := range all {
			spec := &ps.SignalSpec{Direction: []string{Input, Output}[random.IntN(2)], DataType: Boolean, Address: &ps.Address{Byte: random.IntN(24), Bit: random.IntN(8)}}
			if wide := random.IntN(10); wide < 4 {
				spec.DataType, spec.Address.Bit = []string{"BYTE", "INT", "REAL", "LREAL"}[wide], 0
			}
			all[i] = &ps.Object{Signal: spec}
		}
		_, overlaps := LayOut(all)
		for _, a := range all {
			want := false
			for _, b := range all {
				want = want || meet(a.Signal, b.Signal)
			}
			if other := overlaps[a]; (other != nil) != want || want && !meet(a.Signal, other.Signal) {
				t.Fatalf("%v overlaps: %v, but got %v", a.Signal, want, other)
			}
		}
	}
}
