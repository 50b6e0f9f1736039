package pairing

import (
	"container/heap"
	"math"
	"slices"
)

// solver assigns rows (the list) to columns (the study) by shortest augmenting paths over
// sparse candidates. Each row has one more column of its own, which stands for no partner.
//
// Its prices prove the optimum: measured against them, no candidate costs less than zero
// and each chosen one costs exactly that. So the cost of a detour is how much worse its
// pairing is, which is what tells a clear pairing from an ambiguous one.
type solver struct {
	candidates [][]Near
	real       int // columns

	rowPrice, columnPrice []float64
	columnOf, rowOf       []int
	inDoubt               []bool // by column
	steps                 int    // that are left

	// The state of one walk, by column.
	limit   float64 // of the cost
	cost    []float64
	via     []int
	touched []int
	queue   queue
}

func newSolver(candidates [][]Near, columns int, unpaired float64) *solver {
	rows := len(candidates)
	all := columns + len(candidates)
	s := &solver{
		candidates: make([][]Near, rows), real: columns,
		rowPrice: make([]float64, rows), columnPrice: make([]float64, all),
		columnOf: slices.Repeat([]int{None}, rows), rowOf: slices.Repeat([]int{None}, all), inDoubt: make([]bool, all),
		cost: slices.Repeat([]float64{math.Inf(1)}, all), via: make([]int, all),
	}
	for row, found := range candidates {
		s.candidates[row] = append(found, Near{columns + row, unpaired})
	}
	return s
}

// solve assigns one cluster and finds its doubts. It is false if that took too long.
func (s *solver) solve(rows, columns []int) bool {
	s.steps = 0
	columns = slices.Clone(columns)
	for _, row := range rows {
		s.steps += patience * len(s.candidates[row])
		columns = append(columns, s.real+row)
	}
	s.limit = math.Inf(1)
	for _, row := range rows {
		s.assign(row)
		if s.steps < 0 {
			return false
		}
	}
	s.limit = margin
	release := s.releaseCosts(columns)
	for _, row := range rows {
		s.weigh(row, release)
		if s.steps < 0 {
			return false
		}
	}
	return true
}

func (s *solver) assign(row int) {
	var passed []int
	s.offer(row, 0)
	for column, cost := range s.walk {
		if s.rowOf[column] != None {
			passed = append(passed, column)
			continue
		}
		s.rowPrice[row] += cost
		for _, c := range passed {
			s.rowPrice[s.rowOf[c]] += cost - s.cost[c]
			s.columnPrice[c] -= cost - s.cost[c]
		}
		for column != None {
			taker := s.via[column]
			s.rowOf[column] = taker
			s.columnOf[taker], column = column, s.columnOf[taker]
		}
		return
	}
}

// releaseCosts gives, for the taken columns that are cheap to give up, what that costs:
// the column stays empty, or another row moves in and leaves its own.
func (s *solver) releaseCosts(columns []int) map[int]float64 {
	for _, column := range columns {
		if s.rowOf[column] != None {
			s.reach(column, -s.columnPrice[column], None)
		}
	}
	costs := map[int]float64{}
	for column, cost := range s.walk {
		costs[column] = cost
	}
	return costs
}

// weigh looks for a pairing within the margin in which the row has another column.
func (s *solver) weigh(row int, release map[int]float64) {
	own := s.columnOf[row]
	giveUp, cheap := release[own]
	s.offer(row, 0)
	for column, cost := range s.walk {
		if column == own || s.rowOf[column] == None && cheap && Within(cost+giveUp, margin) {
			s.inDoubt[own], s.inDoubt[column] = true, true
		}
	}
	// Pairing more welds is no reason to part two that are in the same place.
	for _, near := range s.candidates[row] {
		if near.Index != own && near.Index < s.real && Within(near.Distance, min(SamePlace, s.distance(row))) {
			s.inDoubt[own], s.inDoubt[near.Index] = true, true
		}
	}
}

func (s *solver) distance(row int) float64 {
	found := s.candidates[row]
	return found[slices.IndexFunc(found, func(near Near) bool { return near.Index == s.columnOf[row] })].Distance
}

func (s *solver) report(rows, columns []int, r Result) {
	for _, row := range rows {
		if column := s.columnOf[row]; s.inDoubt[column] {
			r.List[row].Doubt = Rivals
		} else if column < s.real {
			r.link(row, column)
		}
	}
	for _, column := range columns {
		if s.inDoubt[column] {
			r.Study[column].Doubt = Rivals
		}
	}
}

// offer lets a row, displaced at some cost, reach its other columns.
func (s *solver) offer(row int, cost float64) {
	s.steps -= len(s.candidates[row])
	for _, near := range s.candidates[row] {
		if near.Index != s.columnOf[row] {
			s.reach(near.Index, cost+max(near.Distance-s.rowPrice[row]-s.columnPrice[near.Index], 0), row)
		}
	}
}

func (s *solver) reach(column int, cost float64, row int) {
	if Within(cost, s.limit) && cost < s.cost[column] {
		s.cost[column] = cost
		s.via[column] = row
		s.touched = append(s.touched, column)
		heap.Push(&s.queue, Near{column, cost})
	}
}

// walk visits columns from those reached so far, cheapest first, displacing their rows.
func (s *solver) walk(yield func(column int, cost float64) bool) {
	for len(s.queue) > 0 {
		next := heap.Pop(&s.queue).(Near)
		if next.Distance > s.cost[next.Index] {
			continue
		}
		if !yield(next.Index, next.Distance) {
			break
		}
		if row := s.rowOf[next.Index]; row != None {
			s.offer(row, next.Distance)
		}
	}
	for _, column := range s.touched {
		s.cost[column] = math.Inf(1)
	}
	s.touched = s.touched[:0]
	s.queue = s.queue[:0]
}

type queue []Near

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].Distance < q[j].Distance }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(item any)     { *q = append(*q, item.(Near)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
