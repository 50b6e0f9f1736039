using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Reflection;

namespace TxAgent
{
    /// <summary>Runs jobs one at a time, in order. Those that interrupt have a lane of their own.</summary>
    static class Jobs
    {
        const int MaxPasses = 5;

        static readonly BlockingCollection<Job> ordinary = Lane("jobs");
        static readonly BlockingCollection<Job> interrupting = Lane("interrupts");
        static readonly ConcurrentDictionary<string, Job> unfinished = new ConcurrentDictionary<string, Job>();

        public static void Accept(Order order)
        {
            if (!Outbox.Hold(order)) return;
            var job = new Job(order);
            try
            {
                job.Interrupts = Units.Handler(order.Op).GetCustomAttribute<OperationAttribute>().Interrupts;
                job.StartClock();
                unfinished[order.Id] = job;
                (job.Interrupts ? interrupting : ordinary).Add(job);
            }
            catch (Exception e) { job.Fail(e); }
        }

        public static void Cancel(string id)
        {
            Job job;
            if (unfinished.TryGetValue(id, out job)) job.Cancel();
        }

        static BlockingCollection<Job> Lane(string name)
        {
            var lane = new BlockingCollection<Job>();
            Log.Forever(name, () =>
            {
                Job job = lane.Take();
                try { job.Reply(Run(job)); }
                catch (Exception e) { job.Fail(e); }
                unfinished.TryRemove(job.Order.Id, out job);
            });
            return lane;
        }

        static Map Run(Job job)
        {
            MethodInfo method = Units.Handler(job.Order.Op);
            object[] arguments = { job, Json.Convert(job.Order.Args ?? new Map(), method.GetParameters()[1].ParameterType) };
            Func<object> handler = () => method.Invoke(null, arguments);
            switch (method.GetCustomAttribute<OperationAttribute>().Runs)
            {
                case Runs.InSlices:
                    return ReadWhole(job, handler);
                case Runs.InBackground:
                    job.OnUI(() => { }); // like any job, it begins only when PS is free and has its study
                    return (Map)handler();
                default:
                    Map result = null;
                    job.OnUI(() =>
                    {
                        try { result = (Map)handler(); }
                        finally { Log.Guard(Watcher.Refresh); }
                    });
                    return result;
            }
        }

        // The user can edit the study between slices, and PS reports no edits. So a result
        // counts only if it was read in one slice, or if two passes in a row give the same.
        static Map ReadWhole(Job job, Func<object> handler)
        {
            Map previous = null;
            for (int pass = 1; pass <= MaxPasses; pass++)
            {
                int slices = 0;
                job.Result = null;
                try
                {
                    IEnumerator steps = null;
                    for (bool more = true; more; )
                    {
                        if (slices++ > 0) Slices.GiveWay();
                        job.OnUI(() => more = Slices.Advance(steps = steps ?? ((IEnumerable)handler()).GetEnumerator()));
                    }
                }
                catch (Exception e)
                {
                    // An object that was deleted between slices throws.
                    if (slices == 1 || pass == MaxPasses || Fault.Unwrap(e) is Fault) throw;
                    previous = null;
                    continue;
                }
                if (slices == 1 || Json.Same(previous, job.Result)) return job.Result;
                previous = job.Result;
            }
            throw Fault.Failed(Words.StudyChanging());
        }
    }
}
