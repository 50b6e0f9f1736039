using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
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
                WithCheckingOn(job.Study.Document.CollisionRoot, () =>
                {
                    if (postures.Robot == null) found.AddRange(indexes.Select(i => Pairs(job.Study)));
                    else Visit(Arm.WithJoints(job.Study, postures.Robot), indexes.Select(i => postures.Joints[i]), () => found.Add(Pairs(job.Study)));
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

        static void Visit(Arm arm, IEnumerable<double[]> postures, Action look)
        {
            if (arm.IsBeyondLimits) throw Fault.Unsupported(Words.BeyondLimits("name", arm.Name));
            double[] home = arm.Posture, flange = arm.Flange;
            string lost = Words.NotPutBack("name", arm.Name, "joints", Spell(arm, home));
            try
            {
                foreach (double[] posture in postures)
                {
                    if (!Put(arm, arm.Fitting(posture))) throw Fault.Failed(Words.PostureRefused("name", arm.Name, "joints", Spell(arm, posture)));
                    look();
                }
            }
            finally
            {
                bool back = false;
                Log.Guard(() => back = Put(arm, home) && Poses.Equal(arm.Flange, flange));
                if (!back)
                {
                    Log.Write(lost); // the job may have been cancelled, and then nobody reads its answer
                    throw Fault.Failed(lost);
                }
            }
        }

        // PS may stop a joint at its limit without a word, so this says whether the robot got there.
        static bool Put(Arm arm, double[] posture)
        {
            var device = (ITxDevice)arm.Robot;
            using (TxPoseData pose = device.CurrentPose)
            {
                pose.JointValues = new ArrayList(posture);
                device.CurrentPose = pose;
            }
            return arm.Posture.Zip(posture, (got, wanted) => Math.Abs(got - wanted)).All(gap => gap <= Arm.JointTolerance);
        }

        static string Spell(Arm arm, double[] posture)
        {
            return string.Join(", ", arm.Joints.Zip(posture, (joint, value) => Arm.Slides(joint)
                ? value.ToString("0.###", CultureInfo.InvariantCulture) + " mm"
                : (value * 180 / Math.PI).ToString("0.###", CultureInfo.InvariantCulture) + "\u00b0"));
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

        static List<string[]> Pairs(Study study)
        {
            var pairs = new List<string[]>();
            var met = new HashSet<Tuple<string, string>>();
            using (TxCollisionQueryResults results = study.Document.CollisionRoot.GetCollidingObjects(Query()))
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
