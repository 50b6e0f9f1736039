package logic_test

import (
	"fmt"
	"sync"
	"testing"
	"testing/synctest"

	"txagent/agent/tool"
)

func TestAnAddressTakenWhileThePreviewWaitsBlocksTheChange(t *testing.T) {
	r := open(t, parse(t, `{"name": "Line", "objects": []}`))
	_, approval, err := r.Gate.Call(t.Context(), tool.Caller{}, "create_cee_signal", []byte(`{"signal_type": "input", "name": "A", "address": "I11.3"}`))
	if err == nil {
		_, err = r.Call("create_cee_signal", `{"signal_type": "input", "name": "B", "address": "IW10"}`)
	}
	if err != nil {
		t.Fatal(err)
	}
	if _, err = r.Gate.Answer(t.Context(), approval.ID, true, ""); !tool.TextPlanNowRefused.Is(err) || r.Fake.UndoGroups() != 1 {
		t.Errorf("got %v", err)
	}
}

func TestTwoCallsAtOnceNeverTakeOneAddress(t *testing.T) {
	for _, inAdvance := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			r := open(t, parse(t, `{"name": "Line", "objects": []}`))
			var calls sync.WaitGroup
			together := make(chan struct{})
			release := r.Fake.Hold()
			for _, name := range []string{"A", "B"} {
				calls.Go(func() {
					arguments := fmt.Appendf(nil, `{"signal_type": "input", "name": %q, "address": "I11.3"}`, name)
					_, approval, err := r.Gate.Call(t.Context(), tool.Caller{Approved: inAdvance}, "create_cee_signal", arguments)
					if <-together; approval != nil {
						_, err = r.Gate.Answer(t.Context(), approval.ID, true, "")
					}
					if err != nil && !tool.TextPlanNowRefused.Is(err) {
						t.Error(err)
					}
				})
			}
			synctest.Wait()
			release()
			synctest.Wait()
			release = r.Fake.Hold()
			close(together)
			synctest.Wait()
			release()
			if calls.Wait(); r.Fake.UndoGroups() != 1 {
				t.Errorf("approved in advance: %v; %d signals were made", inAdvance, r.Fake.UndoGroups())
			}
		})
	}
}
