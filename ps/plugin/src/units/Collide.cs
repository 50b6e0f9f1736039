using System;
using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;
using TxAgent.Arms;
using TxAgent.CollisionSets;

namespace TxAgent.Collide
{
    public sealed class Postures
    {
        public string Robot;
        public double[][] Joints = { };
        public AxisValue[][] Axes = { };
        public string[] First = { }, Second = { };
    }

    /// <summary>Finds collisions. It opens no undo group, since it leaves nothing to undo.</summary>
    public static class Search
    {
        [Operation("collide", Runs = Runs.InBackground)]
        public static Map Collide(Job job, Postures postures)
        {
            Map sets = null;
            var found = new List<List<string[]>>();
            Slices.Each(job, postures.Robot == null ? 1 : postures.Joints.Length, indexes =>
            {
                Map now = Sets.Read(job.Study);
                if (sets != null && !Json.Same(sets, now)) throw Fault.Failed(Words.StudyChanging());
                sets = now;
                Func<TxCollisionQueryResults> ask = Asking(job.Study, postures);
                WithCheckingOn(job.Study.Document.CollisionRoot, () =>
                {
                    if (postures.Robot == null) found.AddRange(indexes.Select(i => Pairs(job.Study, ask)));
                    else Visit(job.Study, postures, indexes, () => found.Add(Pairs(job.Study, ask)));
                });
            });
            return sets.With("found", found);
        }

        // PS ignores the sets while the study's switch is off, as it often is.
        static void WithCheckingOn(TxCollisionRoot root, Action check)
        {
            bool wasOn = root.CheckCollisions;
            try
            {
                if (!wasOn) Switch(root, true);
                check();
            }
            finally
            {
                if (root.CheckCollisions != wasOn) Switch(root, wasOn);
            }
        }

        static void Switch(TxCollisionRoot root, bool on)
        {
            Unsure.Set(root, "CheckCollisions", on);
            if (root.CheckCollisions != on) throw Fault.Failed(Words.SwitchStuck());
        }

        static void Visit(Study study, Postures postures, IEnumerable<int> indexes, Action look)
        {
            Arm arm = Arm.WithJoints(study, postures.Robot);
            List<string> others = postures.Axes.SelectMany(axes => axes).Select(axis => axis.Device).Distinct().ToList();
            Jog.With(new Device[] { arm }.Concat(study.Get(others).Select(item => new Device(item))).ToList(), jogs =>
            {
                foreach (int i in indexes)
                {
                    jogs[0].To(postures.Joints[i]);
                    for (int k = 0; k < others.Count; k++) jogs[k + 1].To(AxisValue.Over(jogs[k + 1].Home, others[k], postures.Axes[i]));
                    look();
                }
            });
        }

        /// <summary>It asks as PS's own Collision Viewer does.</summary>
        static TxCollisionQueryParams Query()
        {
            TxCollisionOptions options = TxApplication.Options.Collision;
            var query = new TxCollisionQueryParams
            {
                Mode = TxCollisionQueryParams.TxCollisionQueryMode.DefinedPairs, ReportLevel = options.ReportLevel,
                UseAllowedPenetration = options.CheckContact, AllowedPenetration = options.ContactTolerance,
            };
            Unsure.SetIfAny(query, "StopQueryAfterFirstCollision", false);
            return query;
        }

        /// <summary>The query of the study's sets, or of the two lists if there are any.</summary>
        static Func<TxCollisionQueryResults> Asking(Study study, Postures postures)
        {
            TxCollisionRoot root = study.Document.CollisionRoot;
            if (postures.First.Length == 0) return () => root.GetCollidingObjects(Query());
            TxObjectList first = new TxObjectList(), second = new TxObjectList();
            study.Get(postures.First).ForEach(first.Add);
            study.Get(postures.Second).ForEach(second.Add);
            return () => (TxCollisionQueryResults)Unsure.Call(root, "GetCollidingObjectsFromLists", first, second, Query());
        }

        static List<string[]> Pairs(Study study, Func<TxCollisionQueryResults> ask)
        {
            var pairs = new List<string[]>();
            var met = new HashSet<Tuple<string, string>>();
            using (TxCollisionQueryResults results = ask())
                foreach (TxCollisionState state in results.States)
                {
                    if (state.Type != TxCollisionState.TxCollisionStateType.Collision) continue;
                    string first = study.IdOf(Trees.Owner(state.FirstObject)), second = study.IdOf(Trees.Owner(state.SecondObject));
                    if (!met.Contains(Tuple.Create(second, first)) && met.Add(Tuple.Create(first, second))) pairs.Add(new[] { first, second });
                }
            return pairs;
        }
    }
}
