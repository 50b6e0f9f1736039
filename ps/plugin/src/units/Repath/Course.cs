using System.Linq;
using Tecnomatix.Engineering;
using TxAgent.Motions;

namespace TxAgent.Repath
{
    /// <summary>What is directly inside a path or a group, in order; or, with no ID, weld locations at the top of the tree.</summary>
    public sealed class Course
    {
        public string ID;
        public PathPoint[] Points = { };

        public bool Matches(Course wanted)
        {
            if (ID != wanted.ID || Points.Length != wanted.Points.Length) return false;
            if (ID != null) return Points.Zip(wanted.Points, (mine, theirs) => mine.Matches(theirs)).All(same => same);
            ILookup<string, PathPoint> byID = Points.ToLookup(point => point.ID);
            return wanted.Points.All(loose => byID[loose.ID].Any(found => found.Matches(loose)));
        }

        public Map ToMap() { return new Map().With("id", ID).With("points", Points.Select(point => point.ToMap()).ToList()); }
    }

    /// <summary>An object in a Course. Only a via or a weld location has a pose and a motion, and a new via has no ID.</summary>
    public sealed class PathPoint
    {
        public string ID, Type, Name;
        public double[] Pose;
        public Motion Motion;
        public bool Write;

        public static PathPoint Of(Study study, ITxObject item)
        {
            var point = new PathPoint { ID = study.IdOf(item), Type = Trees.TypeOf(item), Name = item.Name };
            if (point.Type != "via" && point.Type != "weld_location") return point;
            point.Pose = Poses.Of(item);
            point.Motion = TxAgent.Motions.Motion.Of(study, item);
            if (Trees.RootedAt(item.Collection) != null) point.Motion = point.Motion.Unposed();
            return point;
        }

        /// <summary>A via that was made for the wanted one has another id, and PS's defaults for what that leaves out.</summary>
        public bool Matches(PathPoint wanted)
        {
            if (Type != wanted.Type || Name != wanted.Name || (Motion == null) != (wanted.Motion == null)) return false;
            return Motion == null || wanted.Pose != null && Poses.Equal(Pose, wanted.Pose) && Motion.Matches(wanted.Motion, ID != wanted.ID);
        }

        public Map ToMap()
        {
            return new Map().With("id", ID).With("type", Type).With("name", Name).With("pose", Pose).With("motion", Motion == null ? null : Motion.ToMap());
        }
    }
}
