package fake

import (
	"cmp"

	"txagent/ps"
	"txagent/store/msg"
)

func (c *Catia) problem() *msg.Message {
	switch {
	case c == nil || c.Product == nil:
		return nil
	case c.Part != "":
		return textCellTwoDocuments.With()
	}
	return c.Product.problem(1)
}

func (p *Product) problem(depth int) *msg.Message {
	switch {
	case depth > MaxDepth:
		return textCellCatiaTooDeep.With("depth", MaxDepth)
	case !p.inRange():
		return textCellOutOfRange.With("field", "catia")
	}
	problem := textProblem("part_number", p.PartNumber)
	for i := range p.Children {
		problem = cmp.Or(problem, p.Children[i].problem(depth+1))
	}
	return problem
}

// needDocument fails unless CATIA is running, with an active document that is as wanted.
func (s *study) needDocument(wanted string, active func(*Catia) bool) *ps.Fault {
	switch {
	case s.catia == nil:
		return unsupported(textFakeNoCatia.With())
	case !active(s.catia):
		return unsupported(textFakeOtherDocument.With("wanted", wanted))
	}
	return nil
}

func (s *study) catiaTree(query ps.CatiaQuery) (tree ps.CatiaTree, _ *ps.Fault) {
	if fault := s.needDocument("a CATProduct", func(c *Catia) bool { return c.Product != nil }); fault != nil {
		return tree, fault
	}
	var list func(p *Product, level int)
	list = func(p *Product, level int) {
		tree.Nodes = append(tree.Nodes, ps.CatiaNode{Level: level, PartNumber: p.PartNumber, Instance: p.Instance, Pose: new(p.Pose())})
		if query.Depth == 0 || level < query.Depth {
			for i := range p.Children {
				list(&p.Children[i], level+1)
			}
		}
	}
	list(s.catia.Product, 0)
	return tree, nil
}

func (s *study) catiaPart(struct{}) (part ps.CatiaPart, _ *ps.Fault) {
	if fault := s.needDocument("a CATPart", func(c *Catia) bool { return c.Part != "" }); fault != nil {
		return part, fault
	}
	return ps.CatiaPart{Document: s.catia.Part}, nil
}

func (s *study) catiaPoints(set ps.CatiaPoints) (written ps.CatiaWritten, _ *ps.Fault) {
	if fault := s.needDocument(set.Document, func(c *Catia) bool { return c.Part != "" && c.Part == set.Document }); fault != nil {
		return written, fault
	}
	s.catiaSets = append(s.catiaSets, set)
	return ps.CatiaWritten{Written: len(set.Points)}, nil
}
