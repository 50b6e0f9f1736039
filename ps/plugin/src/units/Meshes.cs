using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Tecnomatix.Engineering;
using TxAgent.Shapes;

namespace TxAgent.Meshes
{
    public sealed class Query
    {
        public string[] IDs = { };
        public Cursor From = new Cursor();
    }

    /// <summary>A place in the answer. The offset counts a solid's primitives.</summary>
    public sealed class Cursor
    {
        public int Component, Solid, Offset;
    }

    /// <summary>One answer of the operation "meshes". It is read once, and not until two passes agree: that would double the time.</summary>
    public sealed class Reader
    {
        const int PerTriangle = 9, LeastPerPiece = 12, PrimitivesPerStep = 200;

        // The SDK keeps it internal.
        static readonly PropertyInfo primitiveType = typeof(TxPrimitiveData).GetProperty("PrimitiveType", BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);

        readonly List<Map> pieces = new List<Map>();
        Cursor at;
        int room = Shared.SliceTriangles;

        [Operation("meshes", Runs = Runs.InBackground)]
        public static Map Read(Job job, Query query)
        {
            var reader = new Reader { at = query.From };
            Slices.Through(job, reader.Steps(job, query.IDs));
            foreach (Map piece in reader.pieces.Where(one => one.ContainsKey("triangles")))
                piece["triangles"] = Packed.Text(((List<float>)piece["triangles"]).ToArray());
            Cursor next = reader.at;
            return new Map().With("pieces", reader.pieces).With("next", next.Component >= query.IDs.Length ? null
                : new Map().With("component", next.Component).With("solid", next.Solid).With("offset", next.Offset));
        }

        IEnumerable Steps(Job job, string[] ids)
        {
            while (at.Component < ids.Length)
            {
                ITxObject item = job.Study.Get(new[] { ids[at.Component] })[0];
                var shape = new Shape(item);
                if (shape.IsUnited) Begin(Poses.From(new TxTransformation()))["unreadable"] = Words.United();
                else if (shape.IsHollow(job.Study, item)) Begin(Poses.From(new TxTransformation()))["unreadable"] = Words.NoMesh();
                else
                    while (at.Solid < shape.Solids.Count)
                    {
                        if (room <= 0) yield break;
                        foreach (object step in Cut(shape.Solids[at.Solid], Begin(shape.PoseOf(shape.Solids[at.Solid])))) yield return step;
                    }
                at = new Cursor { Component = at.Component + 1 };
                yield return null;
            }
        }

        Map Begin(double[] pose)
        {
            pieces.Add(new Map().With("component", at.Component).With("solid", at.Solid).With("pose", pose));
            room -= LeastPerPiece;
            return pieces.Last();
        }

        /// <summary>Fills a piece with as much of a solid as there is room for, and moves the cursor on.</summary>
        IEnumerable Cut(ITxObject solid, Map piece)
        {
            TxVector[] points = { };
            TxPrimitiveData[] primitives = { };
            var corners = new List<float>();
            bool readable = Try(piece, () =>
            {
                TxApproximationData mesh = ((ITxGeometry)solid).Approximation;
                if (mesh == null && IsWire(solid)) return;
                if (mesh == null) throw Fault.Failed(Words.NoMesh());
                points = mesh.Points;
                primitives = ((IEnumerable)mesh.Primitives).Cast<TxPrimitiveData>().ToArray();
            });
            while (readable && at.Offset < primitives.Length)
            {
                readable = Try(piece, () =>
                {
                    for (int end = Math.Min(at.Offset + PrimitivesPerStep, primitives.Length); at.Offset < end; at.Offset++) Add(primitives[at.Offset], points, corners);
                });
                yield return null;
                if (corners.Count / PerTriangle >= room) break;
            }
            room -= corners.Count / PerTriangle;
            if (readable) piece["triangles"] = corners;
            if (!readable || at.Offset >= primitives.Length) at = new Cursor { Component = at.Component, Solid = at.Solid + 1 };
            yield return null;
        }

        /// <summary>Whether it is a curve or a point, which has no faces to miss.</summary>
        static bool IsWire(ITxObject solid) { return Unsure.Is(solid, "ITx1Dimensional", "ITx1DimensionalGeometry", "TxPoint"); }

        static bool Try(Map piece, Action read)
        {
            try { read(); }
            catch (Exception e) { piece["unreadable"] = Fault.Describe(e); }
            return !piece.ContainsKey("unreadable");
        }

        // A guess at what a longer primitive is could leave a hole in the mesh, so it fails the solid.
        static void Add(TxPrimitiveData primitive, TxVector[] points, List<float> corners)
        {
            string kind = primitiveType == null ? "" : primitiveType.GetValue(primitive, null).ToString();
            int[] indices = primitive.Indices ?? new int[0];
            if (kind == "Line" || indices.Length < 3) return;
            if (kind != "Strip" && indices.Length > 3) throw Fault.Failed(Words.OddPrimitive("count", indices.Length));
            for (int i = 0; i + 2 < indices.Length; i++)
            {
                // A strip alternates its winding, and joins its runs by triangles with a corner twice.
                int a = indices[i + i % 2], b = indices[i + 1 - i % 2], c = indices[i + 2];
                if (a == b || b == c || a == c) continue;
                AddCorner(points[a], corners);
                AddCorner(points[b], corners);
                AddCorner(points[c], corners);
            }
        }

        static void AddCorner(TxVector point, List<float> corners)
        {
            float x = (float)point.X, y = (float)point.Y, z = (float)point.Z;
            if (float.IsNaN(x + y + z) || float.IsInfinity(x + y + z)) throw Fault.Failed(Words.NoMesh());
            corners.Add(x);
            corners.Add(y);
            corners.Add(z);
        }
    }
}
