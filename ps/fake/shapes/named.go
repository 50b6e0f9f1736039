package shapes

// Named are the shapes that a cell file can ask for by name.
var Named = []struct {
	Name string
	Draw func() Drawing
}{}
