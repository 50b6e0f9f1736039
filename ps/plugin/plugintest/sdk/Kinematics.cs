using System;
using System.Collections.Generic;
using System.Linq;

namespace StandIn
{
    /// <summary>A six-axis arm with an ortho-parallel base and a spherical wrist. Angles are degrees.</summary>
    sealed class Kinematics
    {
        const double Degree = Math.PI / 180;

        static readonly int[] turnsAbout = { 2, 1, 1, 2, 1, 2 };

        static readonly Dictionary<string, Kinematics> models = new Dictionary<string, Kinematics>
        {
            { "KUKA KR 210 R2700-2", Kuka(1150, 1220) },
            { "KUKA KR 150 R3100-2", Kuka(1350, 1420) },
            { "ABB IRB 6700-235/2.65", new Kinematics {
                Controller = "Abb-Rapid", Min = new double[] { -170, -65, -180, -300, -130, -360 }, Max = new double[] { 170, 85, 70, 300, 130, 360 },
                a1 = 320, a2 = -200, c1 = 780, c2 = 1135, c3 = 1182.5, c4 = 200, sign = new[] { 1, 1, 1, 1, 1, 1 }, offset = new[] { 0, 0, -90, 0, 0, 0 } } },
            { "FANUC R-2000iC/210F", new Kinematics {
                Controller = "Fanuc-Rj", Min = new double[] { -185, -60, -132, -360, -125, -360 }, Max = new double[] { 185, 76, 180, 360, 125, 360 },
                a1 = 312, a2 = -225, c1 = 670, c2 = 1075, c3 = 1280, c4 = 215, sign = new[] { 1, 1, -1, -1, -1, -1 }, offset = new[] { 0, 0, -90, 0, 0, 180 } } },
        };

        public string Controller;
        public double[] Min, Max;
        double a1, a2, c1, c2, c3, c4;
        int[] sign, offset;
        int coupling;

        static Kinematics Kuka(double upperArm, double forearm)
        {
            return new Kinematics
            {
                Controller = "Kuka-Krc", Min = new double[] { -185, -140, -120, -350, -125, -350 }, Max = new double[] { 185, -5, 168, 350, 125, 350 },
                a1 = 330, a2 = -115, c1 = 645, c2 = upperArm, c3 = forearm, c4 = 215, sign = new[] { -1, 1, 1, -1, 1, -1 }, offset = new[] { 0, -90, 0, 0, 0, 0 },
            };
        }

        /// <summary>With "coupled" after its name, a model counts J3 against the horizon, so that J2 turns it too.</summary>
        public static Kinematics Of(string model)
        {
            const string Coupled = " coupled";
            if (model == null || !model.EndsWith(Coupled)) return model == null ? null : models[model];
            var arm = (Kinematics)models[model.Replace(Coupled, "")].MemberwiseClone();
            arm.coupling = -arm.sign[1] * arm.sign[2];
            return arm;
        }

        /// <summary>A slim body for a link, in the frame of its joint.</summary>
        public double[] BoxOf(int link)
        {
            double[] low = { 240, 0, -100, 0, 0, -40 }, high = { 330, c2, 100, c3 - 130, c4 - 45, 0 };
            double half = link < 3 ? 60 : 40, aside = link == 1 ? 220 : 0;
            return new[] { -half, aside - half, low[link], half, aside + half, high[link] };
        }

        public double[] Rest { get { return Min.Zip(Max, (low, high) => low > 0 || high < 0 ? (low + high) / 2 : 0).ToArray(); } }

        /// <summary>The frame of a joint, counted from 0, relative to the mounting face. The last is the flange.</summary>
        public double[] Link(double[] joints, int last)
        {
            double[,] shifts = { { 0, 0 }, { a1, c1 }, { 0, c2 }, { a2, 0 }, { 0, c3 }, { 0, c4 } };
            double[] link = Matrix.Identity;
            for (int i = 0; i <= last; i++)
            {
                double[] step = Matrix.Turn(turnsAbout[i], sign[i] * (joints[i] + (i == 2 ? coupling * joints[1] : 0)) - offset[i]);
                step[3] = shifts[i, 0];
                step[11] = shifts[i, 1];
                link = Matrix.Multiply(link, step);
            }
            return link;
        }

        /// <summary>A point on a joint's axis, in the joint's frame.</summary>
        public double[] OnAxis(int joint, double distance) { return new[] { 0, 1, 2 }.Select(axis => axis == turnsAbout[joint] ? sign[joint] * distance : 0).ToArray(); }

        /// <summary>The postures within the limits, each joint at the turn nearest the middle of its range.</summary>
        public IEnumerable<double[]> Inverse(double[] flange)
        {
            return Angles(flange)
                .Select(angles => angles.Select((angle, i) =>
                {
                    double middle = (Min[i] + Max[i]) / 2;
                    double coupled = i == 2 ? coupling * sign[1] * (angles[1] + offset[1]) : 0;
                    return middle + Math.IEEERemainder(sign[i] * (angle + offset[i]) - coupled - middle, 360);
                }).ToArray())
                .Where(joints => joints.Select((joint, i) => joint >= Min[i] && joint <= Max[i]).All(within => within));
        }

        IEnumerable<double[]> Angles(double[] flange)
        {
            double[] wrist = Matrix.Apply(flange, new[] { 0, 0, -c4 });
            double forearm = Math.Sqrt(a2 * a2 + c3 * c3), up = wrist[2] - c1;
            foreach (int facing in new[] { 1, -1 })
                foreach (int bend in new[] { 1, -1 })
                {
                    double ahead = facing * Math.Sqrt(wrist[0] * wrist[0] + wrist[1] * wrist[1]) - a1;
                    double elbow = bend * Math.Acos((ahead * ahead + up * up - c2 * c2 - forearm * forearm) / (2 * c2 * forearm));
                    if (double.IsNaN(elbow)) continue;
                    double t1 = Angle(facing * wrist[1], facing * wrist[0]), t3 = elbow / Degree - Angle(a2, c3);
                    double t2 = Angle(ahead, up) - Angle(forearm * Math.Sin(elbow), c2 + forearm * Math.Cos(elbow));
                    double[] hand = Matrix.Multiply(Matrix.Multiply(Matrix.Turn(1, -t2 - t3), Matrix.Turn(2, -t1)), flange);
                    double t4 = Math.Abs(hand[2]) + Math.Abs(hand[6]) < 1e-9 ? 0 : Angle(hand[6], hand[2]);
                    double[] rest = Matrix.Multiply(Matrix.Turn(2, -t4), hand);
                    double t5 = Angle(rest[2], rest[10]), t6 = Angle(rest[4], rest[5]);
                    yield return new[] { t1, t2, t3, t4, t5, t6 };
                    yield return new[] { t1, t2, t3, t4 + 180, -t5, t6 + 180 };
                }
        }

        static double Angle(double y, double x) { return Math.Atan2(y, x) / Degree; }
    }
}
