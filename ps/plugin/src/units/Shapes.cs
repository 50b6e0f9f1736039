using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Tecnomatix.Engineering;

namespace TxAgent.Shapes
{
    /// <summary>An object's own geometry, without that of the objects inside it. Use it on the UI thread only.</summary>
    public sealed class Shape
    {
        /// <summary>What holds the geometry: the object itself, or the part of which it is an appearance.</summary>
        public readonly ITxObject Source;

        /// <summary>In tree order.</summary>
        public readonly List<ITxObject> Solids = new List<ITxObject>();

        /// <summary>The source, and the components inside its links, which no listing has.</summary>
        public readonly List<ITxObject> Components = new List<ITxObject>();

        public Shape(ITxObject item)
        {
            Source = item;
            Collect(item, true);
            if (Solids.Count > 0 || !Unsure.Is(item, "ITxPartAppearance")) return;
            var part = Unsure.OrNull(() => Unsure.Get(Unsure.Get(item, "OriginPart"), "EngineeringRepresentation") as ITxObject);
            if (part == null) return;
            Source = part;
            Components.Clear();
            Collect(part, false);
        }

        void Collect(ITxObject item, bool listed)
        {
            if (item is ITxGeometry)
            {
                Solids.Add(item);
                return;
            }
            if (Unsure.Is(item, "ITxComponent") || ReferenceEquals(item, Source) && Unsure.Is(item, "ITxStorable")) Components.Add(item);
            foreach (ITxObject child in Trees.Children(item))
                if (!listed || Trees.IsInnards(child)) Collect(child, false);
        }

        public bool IsUnited { get { return Components.Any(component => RepresentationOf(component) == "United"); } }

        public static string RepresentationOf(ITxObject component) { return Convert.ToString(Unsure.Get(component, "RepresentationType")); }

        /// <summary>The library's files and their times, or null unless all of the shape is as the library has it.</summary>
        public string Key(Dictionary<string, string> stamps)
        {
            var parts = new List<string>();
            foreach (ITxObject component in Components)
            {
                var path = Unsure.Get(Unsure.Get(component, "StorageObject"), "FullPath") as string;
                if (string.IsNullOrEmpty(path) || !Unsure.IsClosed(component)) return null;
                if (!stamps.ContainsKey(path)) stamps[path] = Unsure.OrNull(() => Stamp(path));
                if (stamps[path] == null) return null;
                parts.Add(stamps[path]);
            }
            return parts.Count == 0 ? null : string.Join("|", parts);
        }

        // A component is a folder, whose own time does not change when a file in it is written over.
        static string Stamp(string path)
        {
            FileInfo[] files = Directory.Exists(path) ? new DirectoryInfo(path).GetFiles() : new[] { new FileInfo(path) };
            if (files.Length == 0 || !files[0].Exists) return null;
            return path + " " + files.Sum(file => file.Length) + " " + files.Max(file => file.LastWriteTimeUtc.Ticks);
        }

        /// <summary>A solid's pose relative to the object.</summary>
        public double[] PoseOf(ITxObject solid) { return Poses.From(Poses.Matrix(WorldPose(Source)).Inverse * Poses.Matrix(WorldPose(solid))); }

        /// <summary>What has no place of its own, such as a group, is taken to be drawn in the world.</summary>
        public static double[] WorldPose(ITxObject item) { return Poses.IfAny(item) ?? Poses.From(new TxTransformation()); }

        /// <summary>PS's box around the object and what is inside it, or null.</summary>
        public static object BoundsOf(Study study, ITxObject item)
        {
            var row = new Map();
            Unsure.OrNull(() =>
            {
                Units.Part<Action<Study, ITxObject, Map>>("field:bounds")(study, item, row);
                return row;
            });
            return row.Values.FirstOrDefault();
        }

        /// <summary>Whether PS shows something for the object that is neither among its solids nor in an object inside it.</summary>
        public bool IsHollow(Study study, ITxObject item)
        {
            return Solids.Count == 0 && !Trees.Inside(item, 1).Any(child => !(child is TxFrame)) && BoundsOf(study, item) != null;
        }
    }
}
