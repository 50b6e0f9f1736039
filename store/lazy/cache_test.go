package lazy

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestCacheKeepsWhatIsUsedAndDropsTheRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cache := Cache[int]{Idle: time.Minute}
		cache.Put("used", 1)
		cache.Put("idle", 2)
		for range 4 {
			time.Sleep(50 * time.Second)
			if _, found := cache.Get("used"); !found {
				t.Fatal("a value in use is gone")
			}
		}
		if _, found := cache.Get("idle"); found {
			t.Error("an idle value is still there")
		}
		time.Sleep(3 * time.Minute)
		if _, found := cache.Get("used"); found || cache.sweeping {
			t.Error("the cache has not come to rest")
		}
	})
}
