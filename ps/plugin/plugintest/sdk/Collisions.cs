using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using StandIn;

namespace StandIn
{
    sealed partial class Solid
    {
        /// <summary>How far two boxes must move to come apart; negative if they are apart.</summary>
        public double Overlap(Solid other)
        {
            double[][] mine = Corners(), theirs = other.Corners(), edges = Edges(), otherEdges = other.Edges();
            double least = double.MaxValue;
            foreach (double[] axis in edges.Concat(otherEdges).Concat(edges.SelectMany(edge => otherEdges.Select(next => Cross(edge, next)))))
            {
                double length = Math.Sqrt(Dot(axis, axis));
                if (length < 1e-9) continue;
                double[] a = Array.ConvertAll(mine, corner => Dot(corner, axis)), b = Array.ConvertAll(theirs, corner => Dot(corner, axis));
                least = Math.Min(least, Math.Min(a.Max() - b.Min(), b.Max() - a.Min()) / length);
                if (least < 0) break;
            }
            return least;
        }

        double[][] Edges() { return new[] { 0, 1, 2 }.Select(i => new[] { pose[i], pose[4 + i], pose[8 + i] }).ToArray(); }

        static double Dot(double[] v, double[] w) { return v[0] * w[0] + v[1] * w[1] + v[2] * w[2]; }

        static double[] Cross(double[] v, double[] w) { return new[] { v[1] * w[2] - v[2] * w[1], v[2] * w[0] - v[0] * w[2], v[0] * w[1] - v[1] * w[0] }; }
    }

    sealed partial class Node
    {
        /// <summary>Whether this is the other, inside it or carried by it, at any remove.</summary>
        public bool IsHeldBy(Node other) { return this == other || new[] { Parent, Carrier }.Any(holder => holder != null && holder.IsHeldBy(other)); }

        public Dictionary<string, object> AsSet() { return Fields.Where(field => field.Key != "id" && field.Key != "type").ToDictionary(field => field.Key, field => field.Value); }

        /// <summary>One side of a collision set.</summary>
        public List<Node> Side(string name)
        {
            return Fields.List(name).Cast<string>().Where(World.ById.ContainsKey).Select(id => World.ById[id]).Where(node => !node.Gone).ToList();
        }
    }

    static partial class World
    {
        public static bool ChecksCollisions { get { return !true.Equals(Cell.Get("collisions_off")); } }

        static List<Node> sets;

        /// <summary>A set goes with the last object of its second side.</summary>
        public static IEnumerable<Node> CollisionSets
        {
            get { return sets.Where(set => !set.Gone && (set.Side("second").Count > 0 || !set.Fields.List("second").Any())); }
        }

        public static Node AddSet(Dictionary<string, object> fields)
        {
            sets.Add(new Node(new Dictionary<string, object>(fields) { { "id", "set," + sets.Count }, { "type", "collision_set" } }));
            return sets.Last();
        }

        [OnLoad]
        static void LoadSets()
        {
            sets = new List<Node>();
            foreach (Dictionary<string, object> fields in Cell.List("collision_sets")) AddSet(fields);
        }
    }
}

namespace Tecnomatix.Engineering
{
    public sealed partial class TxDocument
    {
        public TxCollisionRoot CollisionRoot { get { World.Enter(); return new TxCollisionRoot(); } }
    }

    public sealed partial class TxCollisionRoot
    {
        const double Touching = 0.01; // mm

        internal TxCollisionRoot() { }

        public bool CheckCollisions
        {
            get { World.Enter(); return World.ChecksCollisions; }
            set
            {
                World.Enter("CheckCollisions=");
                World.Cell["collisions_off"] = !value;
            }
        }

        public TxObjectList PairList { get { World.Enter(); return Wrapper.ListOf(World.CollisionSets); } }

        // Authors switch a new pair on, so it is taken to start off.
        public TxCollisionPair CreateCollisionPair(TxCollisionPairCreationData data)
        {
            World.Enter();
            World.Writing();
            return (TxCollisionPair)Wrapper.For(World.AddSet(new Dictionary<string, object>(data.Fields) { { "active", false } }));
        }

        /// <summary>It names links, not their owners. It has contacts among its states, and repeats a pair.</summary>
        public TxCollisionQueryResults GetCollidingObjects(TxCollisionQueryParams query)
        {
            World.Enter();
            if (query.Mode != TxCollisionQueryParams.TxCollisionQueryMode.DefinedPairs) throw World.Breach("collisions were asked for with no mode set");
            return Query(query, World.CollisionSets.Where(set => !false.Equals(set.Fields.Get("active")))
                .Select(set => Tuple.Create(set.Side("first"), set.Side(set.Side("second").Count == 0 ? "first" : "second"))));
        }

        public TxCollisionQueryResults GetCollidingObjectsFromLists(TxObjectList first, TxObjectList second, TxCollisionQueryParams query)
        {
            World.Enter();
            return Query(query, new[] { Tuple.Create(first.Select(Wrapper.NodeOf).ToList(), second.Select(Wrapper.NodeOf).ToList()) });
        }

        static TxCollisionQueryResults Query(TxCollisionQueryParams query, IEnumerable<Tuple<List<Node>, List<Node>>> sets)
        {
            if (query.ReportLevel == 0) throw World.Breach("collisions were asked for with no report level set");
            double allowed = query.UseAllowedPenetration ? Math.Max(query.AllowedPenetration, Touching) : Touching;
            var states = from sides in sets where World.ChecksCollisions
                         let others = Boxes(sides.Item2)
                         from a in Boxes(sides.Item1) from b in others where !a.Node.Owner.IsHeldBy(b.Node.Owner) && !b.Node.Owner.IsHeldBy(a.Node.Owner)
                         let overlap = a.Overlap(b) where overlap >= 0
                         select new TxCollisionState
                         {
                             FirstObject = Wrapper.For(a.Node.Owner.Body), SecondObject = Wrapper.For(b.Node),
                             Type = overlap > allowed ? TxCollisionState.TxCollisionStateType.Collision : TxCollisionState.TxCollisionStateType.Contact,
                         };
            int most = World.HasQuirk("finds_no_collisions") ? 0 : query.StopQueryAfterFirstCollision ? 1 : int.MaxValue;
            return new TxCollisionQueryResults { States = new ArrayList(states.Take(most).ToList()) };
        }

        static List<Solid> Boxes(List<Node> side) { return side.SelectMany(Solid.In).Where(solid => solid.IsBox).ToList(); }
    }

    [Wraps("collision_set")]
    public sealed partial class TxCollisionPair : Wrapper
    {
        public bool Active
        {
            get { return !false.Equals(Use().Fields.Get("active")); }
            set { Use().Write(() => Use().Fields["active"] = value); }
        }

        public TxObjectList FirstList { get { return ListOf(Use().Side("first")); } }

        public TxObjectList SecondList { get { return ListOf(Use().Side("second")); } }
    }

    public sealed partial class TxCollisionPairCreationData
    {
        internal readonly Dictionary<string, object> Fields;

        public TxCollisionPairCreationData(string name, TxObjectList first, TxObjectList second, double nearMiss)
        {
            Func<TxObjectList, List<string>> ids = side => side.Select(item => item.Id).ToList();
            Fields = new Dictionary<string, object> { { "name", name }, { "first", ids(first) }, { "second", ids(second) } };
        }
    }

    public sealed partial class TxCollisionQueryParams
    {
        public enum TxCollisionQueryMode { DefinedPairs = 71 }

        public enum TxCollisionReportLevel { ComponentLevel = 83 }

        // The default is not known, so it is the one that hides most.
        public TxCollisionQueryParams() { StopQueryAfterFirstCollision = true; }

        public TxCollisionQueryMode Mode { get; set; }
        public TxCollisionReportLevel ReportLevel { get; set; }
        public bool StopQueryAfterFirstCollision { get; set; }
        public bool UseAllowedPenetration { get; set; }
        public double AllowedPenetration { get; set; }
    }

    public static partial class TxApplication
    {
        public static TxOptions Options { get { World.Enter(); return new TxOptions(); } }
    }

    public sealed partial class TxOptions
    {
        public TxCollisionOptions Collision { get { World.Enter(); return new TxCollisionOptions(); } }
    }

    public sealed partial class TxCollisionOptions
    {
        public bool CheckContact { get { return World.Cell.Get("allowed_penetration") != null; } }
        public float ContactTolerance { get { return Convert.ToSingle(World.Cell.Get("allowed_penetration") ?? 1000); } }
        public TxCollisionQueryParams.TxCollisionReportLevel ReportLevel { get { return TxCollisionQueryParams.TxCollisionReportLevel.ComponentLevel; } }
    }

    public sealed partial class TxCollisionQueryResults : IDisposable
    {
        public ArrayList States { get; internal set; }

        public void Dispose() { States = null; }
    }

    public sealed partial class TxCollisionState
    {
        public enum TxCollisionStateType { Collision = 73, Contact = 79 }

        public TxCollisionStateType Type { get; internal set; }
        public ITxObject FirstObject { get; internal set; }
        public ITxObject SecondObject { get; internal set; }
    }
}
