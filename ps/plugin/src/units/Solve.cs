using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;
using TxAgent.Arms;

namespace TxAgent.Solve
{
    public sealed class Targets
    {
        public string Robot = "", Flanges = "";
    }

    /// <summary>Asks PS's solver, which aims the robot's current TCP and may hide solutions beyond the limits.</summary>
    public static class Solver
    {
        const int PerTarget = 12;
        const int Wrist = 4;
        const int Axes = 6; // with more, a pose has endless solutions
        const double Degree = Math.PI / 180;
        const double LengthTolerance = 0.1, RotationTolerance = 1e-3; // a numerical solver is no more exact

        [Operation("solve", Runs = Runs.InBackground)]
        public static Map Solve(Job job, Targets targets)
        {
            double[] flanges = Packed.Numbers(targets.Flanges), standsAt = null;
            var counts = new List<int>();
            var joints = new List<double>();
            Slices.Each(job, (flanges.Length + PerTarget - 1) / PerTarget, indexes =>
            {
                Arm arm = Arm.WithJoints(job.Study, targets.Robot);
                if (standsAt == null) MustFindItself(arm);
                else if (!Poses.Equal(arm.Base, standsAt)) throw Fault.Failed(Words.StudyChanging());
                standsAt = standsAt ?? arm.Base;
                TxTransformation tool = Poses.Matrix(arm.OnFlange(arm.Tcp));
                foreach (int i in indexes)
                {
                    double[] flange = new ArraySegment<double>(flanges, i * PerTarget, Math.Min(PerTarget, flanges.Length - i * PerTarget)).ToArray();
                    if (flange.Length != PerTarget || !Poses.AreNumbers(flange) || !Poses.IsRigid(flange)) throw Fault.Failed(Words.BadTargets("name", arm.Name));
                    List<double[]> solutions = Solutions(arm, Poses.Matrix(flange) * tool);
                    counts.Add(solutions.Count);
                    joints.AddRange(solutions.SelectMany(solution => solution));
                }
            });
            return new Map().With("counts", counts).With("joints", Packed.Text(joints.ToArray()));
        }

        // PS has been seen to give solutions with the wrong orientation, so each is checked forwards.
        [Part("solutions")]
        public static List<double[]> Solutions(Arm arm, TxTransformation tcp)
        {
            double[] wanted = Poses.From(tcp);
            var target = new TxRobotInverseData(tcp, TxRobotInverseData.TxInverseType.InverseFullReach);
            List<TxPoseData> poses = (arm.Robot.CalcInverseSolutions(target) ?? new ArrayList()).Cast<TxPoseData>().ToList();
            try { return poses.Where(pose => AreClose(Poses.From(arm.Robot.GetTCPFByPoseData(pose)), wanted)).Select(arm.ValuesOf).ToList(); }
            finally { poses.ForEach(pose => pose.Dispose()); }
        }

        static bool AreClose(double[] p, double[] q)
        {
            return Enumerable.Range(0, 12).All(i => Math.Abs(p[i] - q[i]) <= (i % 4 == 3 ? LengthTolerance : RotationTolerance));
        }

        // A solver that takes targets in another frame, or for another TCP, would call good points unreachable.
        static void MustFindItself(Arm arm)
        {
            double[] posture = SolvablePosture(arm);
            Func<double, double, bool> alike = (a, b) => Math.Abs(Math.IEEERemainder(a - b, 2 * Math.PI)) < 0.1 * Degree;
            bool trusted = AreClose(Poses.From(Forwards(arm, arm.Posture)), arm.Tcp)
                && Solutions(arm, Forwards(arm, posture)).Any(solution => solution.Length > Axes || solution.Zip(posture, alike).All(same => same));
            if (!trusted) throw Fault.Failed(Words.SolverAstray("name", arm.Name));
        }

        /// <summary>The present posture, but within the limits and with a bent wrist: a straight one has no one right answer.</summary>
        static double[] SolvablePosture(Arm arm)
        {
            double[] posture = arm.Posture;
            if (posture.Length > Wrist && Math.Abs(Math.Sin(posture[Wrist])) < 5 * Degree) posture[Wrist] = 30 * Degree;
            for (int i = 0; i < posture.Length; i++)
            {
                double[] limits = Arm.LimitsOf(arm.Joints[i]);
                if (limits != null) posture[i] = Math.Max(limits[0] + Degree, Math.Min(posture[i], limits[1] - Degree));
            }
            return posture;
        }

        static TxTransformation Forwards(Arm arm, double[] posture) { return arm.WithPose(posture, pose => arm.Robot.GetTCPFByPoseData(pose)); }
    }
}
