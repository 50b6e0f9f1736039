package ps

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// client is a plugin that does only what the test tells it to.
type client struct {
	t      *testing.T
	queue  *Queue
	report Report
	polls  int64
}

func connect(t *testing.T, q *Queue, id string) *client {
	c := &client{t: t, queue: q, report: Report{Protocol: Protocol, Window: id, Status: Status{Serial: 1, State: Ready, Study: "Line", Load: "aaaaa"}}}
	c.send()
	return c
}

func (c *client) send(answers ...Answer) {
	report := c.report
	report.Answers = answers
	if _, err := c.queue.Exchange(c.t.Context(), report); err != nil {
		c.t.Fatal(err)
	}
}

func (c *client) poll(ctx context.Context, holding ...string) <-chan Orders {
	c.polls++
	report, orders := c.report, make(chan Orders, 1)
	report.Poll, report.Holding = c.polls, holding
	go func() {
		got, _ := c.queue.Exchange(ctx, report)
		orders <- got
	}()
	synctest.Wait()
	return orders
}

// change queues a change and returns its id and where its answer will come.
func (c *client) change(ctx context.Context) (string, <-chan Answer) {
	study, err := c.queue.Open(c.report.Window)
	if err != nil {
		c.t.Fatal(err)
	}
	job, _ := study.NewJob(OpApply, Batch{})
	answer := make(chan Answer, 1)
	go func() { answer <- study.Change(ctx, job) }()
	synctest.Wait()
	return job.ID, answer
}

func wantFault(t *testing.T, answer Answer, code FaultCode, mayHaveWritten bool) {
	t.Helper()
	if answer.Fault == nil || answer.Fault.Code != code || answer.Fault.MayHaveWritten() != mayHaveWritten {
		t.Fatalf("got %+v, want %s", answer.Fault, code)
	}
}

func scenario(t *testing.T, name string, run func(*testing.T, *client)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) { run(t, connect(t, NewQueue(), "w1")) })
	})
}

func TestJobRules(t *testing.T) {
	scenario(t, "a job is handed out once", func(t *testing.T, c *client) {
		orders := c.poll(t.Context())
		id, answer := c.change(t.Context())
		if jobs := (<-orders).Jobs; len(jobs) != 1 || jobs[0].ID != id || !jobs[0].Changes || jobs[0].Load != "aaaaa" {
			t.Fatalf("got %+v", jobs)
		}
		if again := <-c.poll(t.Context(), id); again.Jobs != nil {
			t.Fatalf("handed out again: %+v", again)
		}
		c.send(Answer{Job: id, Result: []byte(`1`)})
		if got := <-answer; string(got.Result) != "1" {
			t.Fatalf("got %+v", got)
		}
	})
	scenario(t, "one that is cancelled in the queue never runs", func(t *testing.T, c *client) {
		ctx, stop := context.WithCancel(t.Context())
		_, answer := c.change(ctx)
		stop()
		wantFault(t, <-answer, FaultCancelled, false)
		if orders := <-c.poll(t.Context()); orders.Jobs != nil {
			t.Fatalf("got %+v", orders)
		}
	})
	scenario(t, "a stopped change that PS holds waits for PS's word", func(t *testing.T, c *client) {
		ctx, stop := context.WithCancel(t.Context())
		id, answer := c.change(ctx)
		<-c.poll(t.Context())
		stop()
		if orders := <-c.poll(t.Context(), id); !slices.Equal(orders.Cancel, []string{id}) || len(answer) > 0 {
			t.Fatalf("got %+v", orders)
		}
		c.send(Answer{Job: id, Result: []byte(`1`)})
		if got := <-answer; got.Fault != nil {
			t.Fatalf("a change that ran came back as %+v", got.Fault)
		}
	})
	scenario(t, "a lost answer is unknown, is not retried, and counts when it comes", func(t *testing.T, c *client) {
		var late []string
		c.queue.OnLateAnswer = func(a Answer) { late = append(late, a.Job) }
		id, answer := c.change(t.Context())
		<-c.poll(t.Context())
		connection, cut := context.WithCancel(t.Context())
		c.poll(connection, id)
		cut()
		wantFault(t, <-answer, FaultLost, true)
		if _, err := c.queue.Open(""); !textPSDisconnected.Is(err) {
			t.Fatalf("got %v", err)
		}
		c.send(Answer{Job: id, Result: []byte(`1`)})
		if orders := <-c.poll(t.Context()); orders.Jobs != nil || !slices.Equal(late, []string{id}) {
			t.Fatalf("orders %+v, late answers %v", orders, late)
		}
	})
	scenario(t, "only a window that comes back is asked what it never received", func(t *testing.T, c *client) {
		c.queue.OnReturn = func(window string) { c.queue.Inquire(window, []string{"in doubt"}) }
		first := <-c.poll(t.Context())
		time.Sleep(2 * graceAfterPoll)
		c.send()
		back, next := <-c.poll(t.Context()), <-c.poll(t.Context())
		if first.Inquire != nil || !slices.Equal(back.Inquire, []string{"in doubt"}) || next.Inquire != nil {
			t.Fatalf("got %+v, %+v and %+v", first, back, next)
		}
	})
	scenario(t, "a job that never arrived did not run", func(t *testing.T, c *client) {
		_, answer := c.change(t.Context())
		<-c.poll(t.Context())
		next := c.poll(t.Context())
		wantFault(t, <-answer, FaultNotSent, false)
		if orders := <-next; orders.Jobs != nil {
			t.Fatalf("sent again: %+v", orders)
		}
	})
	scenario(t, "a poll that was overtaken takes nothing and proves nothing", func(t *testing.T, c *client) {
		c.polls = 5
		id, answer := c.change(t.Context())
		<-c.poll(t.Context())
		c.polls = 3
		if orders := <-c.poll(t.Context()); orders.Jobs != nil || len(answer) > 0 {
			t.Fatalf("got %+v", orders)
		}
		c.send(Answer{Job: id})
		<-answer
	})
	scenario(t, "a job that runs for ever ends as unknown", func(t *testing.T, c *client) {
		id, answer := c.change(t.Context())
		started := time.Now()
		<-c.poll(t.Context())
		for len(answer) == 0 {
			<-c.poll(t.Context(), id)
		}
		if wantFault(t, <-answer, FaultLost, true); time.Since(started) < runWithin {
			t.Fatalf("gave up after %v", time.Since(started))
		}
	})
	scenario(t, "a window that stops polling fails its queue", func(t *testing.T, c *client) {
		_, answer := c.change(t.Context())
		wantFault(t, <-answer, FaultNotSent, false)
	})
}

func TestWindows(t *testing.T) {
	scenario(t, "several need naming", func(t *testing.T, c *client) {
		connect(t, c.queue, "w2")
		if _, err := c.queue.Open(""); !textPSAmbiguous.Is(err) {
			t.Errorf("got %v", err)
		}
		if study, err := c.queue.Open("w2"); err != nil || study.ID != "w2" {
			t.Errorf("got %+v, %v", study, err)
		}
		if _, err := c.queue.Open("w3"); !textWindowGone.Is(err) {
			t.Errorf("got %v", err)
		}
	})
	scenario(t, "the newest status holds", func(t *testing.T, c *client) {
		study, _ := c.queue.Open("")
		c.report.Status = Status{Serial: 3, State: NoStudy}
		c.send()
		c.report.Status = Status{Serial: 2, State: Ready, Load: "aaaaa"}
		c.send()
		if _, err := c.queue.Open(""); !TextNoStudy.Is(err) || study.Current() {
			t.Errorf("got %v", err)
		}
	})
	scenario(t, "another kind or version is refused", func(t *testing.T, c *client) {
		if _, err := c.queue.Exchange(t.Context(), Report{Protocol: Protocol, Window: "f", Fake: true}); !TextFakeAndReal.Is(err) {
			t.Errorf("got %v", err)
		}
		if _, err := c.queue.Exchange(t.Context(), Report{Protocol: Protocol + 1, Window: "w2"}); !TextProtocolMismatch.Is(err) {
			t.Errorf("got %v", err)
		}
	})
}
