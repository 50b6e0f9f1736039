using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using Tecnomatix.Engineering;

namespace StandIn
{
    /// <summary>A solid, where it is. Only boxes have distances and collisions.</summary>
    sealed partial class Solid
    {
        double[] box, pose;

        public Node Node;

        public bool IsBox { get { return box != null; } }

        public IEnumerable<double[]> Points
        {
            get
            {
                if (IsBox) return Corners();
                double[] all = Node.Corners.Value;
                return Enumerable.Range(0, all.Length / 3).Select(i => Matrix.Apply(pose, new[] { all[3 * i], all[3 * i + 1], all[3 * i + 2] }));
            }
        }

        public static List<Solid> In(Node top)
        {
            return top.AndInside().Where(node => node.DrawnIn != null).Select(node => new Solid { Node = node, box = node.Box, pose = node.DrawnIn() }).ToList();
        }

        /// <summary>Each bit of a corner's index says whether it is high on that axis.</summary>
        public double[][] Corners()
        {
            return Enumerable.Range(0, 8).Select(i => Matrix.Apply(pose, new[] { box[(i & 1) * 3], box[1 + (i >> 1 & 1) * 3], box[2 + (i >> 2) * 3] })).ToArray();
        }

        /// <summary>The shortest way between two boxes starts on an edge of one of them.</summary>
        public double Distance(Solid other) { return Math.Min(FromEdgesOf(other), other.FromEdgesOf(this)); }

        double FromEdgesOf(Solid other)
        {
            double[][] corners = other.Corners().Select(corner => Matrix.Apply(Matrix.Inverse(pose), corner)).ToArray();
            return (from i in Enumerable.Range(0, 8) from bit in new[] { 1, 2, 4 } where (i & bit) == 0 select FromEdge(corners[i], corners[i | bit])).Min();
        }

        // The distance is convex along the edge, so a ternary search finds its least.
        double FromEdge(double[] start, double[] end)
        {
            Func<double, double> gap = t =>
            {
                double sum = 0;
                for (int axis = 0; axis < 3; axis++)
                {
                    double x = start[axis] + t * (end[axis] - start[axis]);
                    sum += Math.Pow(Math.Max(0, Math.Max(box[axis] - x, x - box[axis + 3])), 2);
                }
                return Math.Sqrt(sum);
            };
            double low = 0, high = 1;
            while (high - low > 1e-12)
            {
                double third = (high - low) / 3;
                if (gap(low + third) < gap(high - third)) high -= third;
                else low += third;
            }
            return Math.Round(gap(low), 7);
        }
    }

    public abstract partial class Placed
    {
        // It gives no nearest points, and without geometry the misleading answer.
        void ITxLocatableObject.GetMinimalDistance(ITxLocatableObject other, out double distance, out TxVector here, out TxVector there)
        {
            List<Solid> mine = Solid.In(Use("GetMinimalDistance")), theirs = Solid.In(((Wrapper)other).Use());
            distance = mine.Where(solid => solid.IsBox).SelectMany(solid => theirs.Where(next => next.IsBox).Select(solid.Distance)).DefaultIfEmpty(0).Min();
            here = there = null;
        }
    }
}

namespace Tecnomatix.Engineering
{
    public partial interface ITxLocatableObject
    {
        void GetMinimalDistance(ITxLocatableObject other, out double distance, out TxVector here, out TxVector there);
    }

    public sealed partial class TxBoundingBoxCalculator
    {
        readonly TxObjectList items;
        double[] orientation;

        public TxBoundingBoxCalculator(TxObjectList items) { this.items = items; }

        public TxTransformation Orientation { set { orientation = value.Values; } }

        public TxBoundingBox CalculateBoundingBox()
        {
            World.Enter();
            if (orientation == null) throw World.Breach("a box was calculated with no orientation set");
            double[] into = Matrix.Inverse(orientation);
            return new TxBoundingBox(items.SelectMany(item => Solid.In(((Wrapper)item).Use()))
                .SelectMany(solid => solid.Points).Select(corner => Matrix.Apply(into, corner)).ToList());
        }
    }

    public sealed partial class TxBoundingBox
    {
        readonly List<double[]> points;

        internal TxBoundingBox(List<double[]> points) { this.points = points; }

        public bool IsEmpty { get { return points.Count == 0; } }

        public TxVector Lower { get { return new TxVector(points.Min(p => p[0]), points.Min(p => p[1]), points.Min(p => p[2])); } }

        public TxVector Higher { get { return new TxVector(points.Max(p => p[0]), points.Max(p => p[1]), points.Max(p => p[2])); } }
    }
}
