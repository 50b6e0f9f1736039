using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;

namespace TxAgent
{
    /// <summary>Shares the UI thread between long work and PS.</summary>
    public static class Slices
    {
        const int Milliseconds = 10;

        /// <summary>
        /// From a handler in the background: does each of so many steps once. A slice is given the
        /// indexes that it has time for, and must leave the study as it found it. The user can
        /// edit between slices, so each looks its objects up anew.
        /// </summary>
        public static void Each(Job job, int count, Action<IEnumerable<int>> slice)
        {
            int done = 0;
            do
            {
                if (done > 0) GiveWay();
                job.OnUI(() => slice(InTime(done, count, () => done++)));
            }
            while (done < count);
        }

        /// <summary>From a handler in the background: runs through an iterator once, on the UI thread.</summary>
        public static void Through(Job job, IEnumerable work)
        {
            IEnumerator steps = work.GetEnumerator();
            for (bool more = true; more; GiveWay()) job.OnUI(() => more = Advance(steps));
        }

        /// <summary>Takes steps for one slice, and says whether any are left.</summary>
        internal static bool Advance(IEnumerator steps)
        {
            var slice = Stopwatch.StartNew();
            while (steps.MoveNext())
                if (slice.ElapsedMilliseconds >= Milliseconds) return true;
            return false;
        }

        /// <summary>Input and painting rank below posted messages, so they need a gap. On Windows the shortest sleep is 15 ms.</summary>
        internal static void GiveWay()
        {
            for (var gap = Stopwatch.StartNew(); gap.ElapsedMilliseconds < 1; ) Thread.Yield();
        }

        static IEnumerable<int> InTime(int first, int count, Action didOne)
        {
            var clock = Stopwatch.StartNew();
            for (int i = first; i < count && (i == first || clock.ElapsedMilliseconds < Milliseconds); i++)
            {
                yield return i;
                didOne();
            }
        }
    }
}
