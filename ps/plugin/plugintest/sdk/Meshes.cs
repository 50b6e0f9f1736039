using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using StandIn;
using Tecnomatix.Engineering;

namespace StandIn
{
    sealed partial class Node
    {
        // A solid's frame is not that of its object.
        static readonly double[] solidOffset = { 7, -3, 11 };

        /// <summary>Of a solid: where the frame is that it was drawn in.</summary>
        public Func<double[]> DrawnIn;

        /// <summary>Of a solid that is no box: nine numbers for each triangle.</summary>
        public Lazy<double[]> Corners;

        /// <summary>Of a solid, in the frame that it was drawn in.</summary>
        public double[] Box;

        public double[] WorldPose { get { return DrawnIn == null ? Pose : Matrix.Multiply(DrawnIn(), Matrix.Shift(solidOffset, 1)); } }

        /// <summary>The object that a link or a solid belongs to.</summary>
        public Node Owner { get { return (Type == "solid" || Type == "link") && Parent.Parent != null ? Parent.Owner : this; } }

        public void AddSolids()
        {
            AddSolid(Fields, () => Matrix.Multiply(Pose, Fields.Get("turntable") == null ? Matrix.Identity : Travel));
            if (Jaw != null) AddSolid(Jaw, () => Matrix.Multiply(Pose, Travel));
            for (int i = 0; Arm != null && i < 6; i++)
            {
                int link = i;
                AddSolid(new Dictionary<string, object> { { "box", Arm.BoxOf(link) } }, () => Matrix.Multiply(Pose, LinkNow(link)));
            }
        }

        /// <summary>With the quirk "link_strays", the upper arm moves as no joint would take it.</summary>
        double[] LinkNow(int link)
        {
            double stray = link == 1 && World.HasQuirk("link_strays") ? Joints[0] * Joints[3] / 100 : 0;
            return Matrix.Multiply(Arm.Link(Joints, link), Matrix.Shift(new[] { 1.0, 0, 0 }, stray));
        }

        void AddSolid(Dictionary<string, object> shape, Func<double[]> frame)
        {
            var mesh = (Dictionary<string, object>)shape.Get("mesh");
            if (shape.Numbers("box").Any(x => x != 0)) NewSolid(frame).Box = shape.Numbers("box");
            if (mesh != null) NewSolid(frame).Corners = new Lazy<double[]>(() => ReadMesh(mesh));
        }

        Node NewSolid(Func<double[]> frame)
        {
            Node solid = Type == "solid" ? this : Make(Id + ",solid" + Body.Children.Count, "solid" + (Body.Children.Count + 1), "solid");
            if (solid != this) Body.Adopt(solid);
            solid.DrawnIn = frame;
            return solid;
        }

        /// <summary>Reads a binary STL. The test puts the fake's built-in shapes into the home folder.</summary>
        static double[] ReadMesh(Dictionary<string, object> mesh)
        {
            byte[] file = File.ReadAllBytes(mesh.Text("file") ?? System.IO.Path.Combine(Environment.GetEnvironmentVariable("HOME"), mesh.Text("shape") + ".stl"));
            double scale = Convert.ToDouble(mesh.Get("scale") ?? 1);
            var corners = new double[9 * BitConverter.ToInt32(file, 80)];
            for (int i = 0; i < corners.Length; i++) corners[i] = scale * BitConverter.ToSingle(file, 96 + i / 9 * 50 + i % 9 * 4);
            return corners;
        }

        /// <summary>A box is one strip with triangles of no area in it, two faces and a line. A mesh is faces.</summary>
        public TxApproximationData Approximate()
        {
            Func<double, double, double, TxVector> point = (x, y, z) => new TxVector(x - solidOffset[0], y - solidOffset[1], z - solidOffset[2]);
            if (Box == null)
            {
                double[] all = Corners.Value;
                return new TxApproximationData
                {
                    Points = Enumerable.Range(0, all.Length / 3).Select(i => point(all[3 * i], all[3 * i + 1], all[3 * i + 2])).ToArray(),
                    Primitives = Enumerable.Range(0, all.Length / 9).Select(i => new TxPrimitiveData(TxPrimitiveData.Kind.Face, 3 * i, 3 * i + 1, 3 * i + 2)).ToArray(),
                };
            }
            var strip = World.HasQuirk("strips_as_faces") ? TxPrimitiveData.Kind.Unknown : TxPrimitiveData.Kind.Strip;
            double size = World.HasQuirk("meshes_in_inches") ? 1 / 25.4 : 1;
            return new TxApproximationData
            {
                Points = Enumerable.Range(0, 8).Select(i => point(size * Box[(i & 1) * 3], size * Box[1 + (i >> 1 & 1) * 3], size * Box[2 + (i >> 2) * 3])).ToArray(),
                Primitives = new[]
                {
                    new TxPrimitiveData(strip, 4, 0, 5, 1, 7, 3, 6, 2, 4, 0, 0, 4, 4, 5, 6, 7),
                    new TxPrimitiveData(TxPrimitiveData.Kind.Face, 0, 2, 1), new TxPrimitiveData(TxPrimitiveData.Kind.Face, 1, 2, 3),
                    new TxPrimitiveData(TxPrimitiveData.Kind.Line, 0, 7, 1, 6),
                },
            };
        }
    }
}

namespace Tecnomatix.Engineering
{
    public partial interface ITxGeometry
    {
        TxApproximationData Approximation { get; }
    }

    public sealed partial class TxSolid
    {
        TxApproximationData ITxGeometry.Approximation
        {
            get
            {
                Node solid = Use("Approximation");
                return solid.DrawnIn == null || true.Equals(World.Cell.Get("no_meshes")) ? null : solid.Approximate();
            }
        }
    }

    public sealed partial class TxApproximationData
    {
        public TxVector[] Points { get; internal set; }
        public TxPrimitiveData[] Primitives { get; internal set; }
    }

    public sealed partial class TxPrimitiveData
    {
        internal enum Kind { Unknown, Face, Line, Strip }

        internal TxPrimitiveData(Kind kind, params int[] indices)
        {
            PrimitiveType = kind;
            Indices = indices;
        }

        public int[] Indices { get; private set; }

        internal Kind PrimitiveType { get; private set; }
    }
}
