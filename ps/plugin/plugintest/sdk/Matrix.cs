using System;
using System.Collections.Generic;
using System.Linq;

namespace StandIn
{
    /// <summary>The arithmetic of 4x4 matrices, row by row, with R = Rz*Ry*Rx.</summary>
    static class Matrix
    {
        const double Degree = Math.PI / 180;

        public static double[] Identity { get { return new double[] { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }; } }

        /// <summary>The pose that the fields "xyz" and "rpy" give.</summary>
        public static double[] At(Dictionary<string, object> fields)
        {
            double[] pose = Identity, xyz = fields.Numbers("xyz"), rpy = fields.Numbers("rpy");
            for (int axis = 0; axis < rpy.Length; axis++) pose = Multiply(Turn(axis, rpy[axis]), pose);
            for (int axis = 0; axis < xyz.Length; axis++) pose[4 * axis + 3] = xyz[axis];
            return pose;
        }

        public static void Save(double[] p, Dictionary<string, object> fields)
        {
            double cosY = Math.Sqrt(p[0] * p[0] + p[4] * p[4]), ry = Math.Atan2(-p[8], cosY);
            double[] rpy = cosY < 1e-8 ? new[] { 0, ry, Math.Atan2(-p[1], p[5]) } : new[] { Math.Atan2(p[9], p[10]), ry, Math.Atan2(p[4], p[0]) };
            fields["xyz"] = new[] { p[3], p[7], p[11] }.Select(length => Math.Round(length, 6)).ToArray();
            fields["rpy"] = rpy.Select(angle => Math.Round(angle / Degree, 7)).Select(angle => angle == -180 ? 180 : angle).ToArray();
        }

        public static double[] Turn(int axis, double degrees)
        {
            double sin = Math.Sin(degrees * Degree), cos = Math.Cos(degrees * Degree);
            if (degrees % 90 == 0)
            {
                sin = Math.Round(sin);
                cos = Math.Round(cos);
            }
            int a = (axis + 1) % 3, b = (axis + 2) % 3;
            double[] turn = Identity;
            turn[5 * a] = turn[5 * b] = cos;
            turn[4 * a + b] = -sin;
            turn[4 * b + a] = sin;
            return turn;
        }

        /// <summary>The shift by so many times a step.</summary>
        public static double[] Shift(double[] step, double times)
        {
            double[] shift = Identity;
            for (int axis = 0; axis < 3; axis++) shift[4 * axis + 3] = times * step[axis];
            return shift;
        }

        /// <summary>The turn about a unit vector through a point.</summary>
        public static double[] TurnAbout(double[] way, double[] point, double degrees)
        {
            double[] frame = Multiply(Shift(point, 1), Multiply(Turn(2, Math.Atan2(way[1], way[0]) / Degree), Turn(1, Math.Acos(way[2]) / Degree)));
            return Multiply(Multiply(frame, Turn(2, degrees)), Inverse(frame));
        }

        public static double[] Multiply(double[] p, double[] q)
        {
            var product = new double[16];
            for (int i = 0; i < 16; i++)
                for (int k = 0; k < 4; k++) product[i] += p[i / 4 * 4 + k] * q[4 * k + i % 4];
            return product;
        }

        /// <summary>Undoes a pose that is neither scaled nor sheared.</summary>
        public static double[] Inverse(double[] p)
        {
            double[] inverse = Identity;
            for (int row = 0; row < 3; row++)
                for (int column = 0; column < 3; column++)
                {
                    inverse[4 * row + column] = p[4 * column + row];
                    inverse[4 * row + 3] -= p[4 * column + row] * p[4 * column + 3];
                }
            return inverse;
        }

        public static double[] Apply(double[] p, double[] point)
        {
            return new[] { 0, 4, 8 }.Select(row => p[row] * point[0] + p[row + 1] * point[1] + p[row + 2] * point[2] + p[row + 3]).ToArray();
        }
    }
}
