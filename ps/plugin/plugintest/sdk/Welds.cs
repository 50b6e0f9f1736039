using System.Collections.Generic;
using System.Linq;
using StandIn;
using Tecnomatix.Engineering.DataTypes;

namespace StandIn
{
    sealed partial class Node
    {
        /// <summary>Of a weld point. The first is the leading part, unless it has lost that.</summary>
        public IEnumerable<Node> Parts
        {
            get { return Fields.List("parts").Cast<string>().Where(World.ById.ContainsKey).Select(id => World.ById[id]).Where(part => !part.Gone); }
        }

        /// <summary>A deleted point takes its locations along, and a last location its point; with the quirk "welds_go_apart" neither does.</summary>
        void DeleteRestOfWeld()
        {
            if (World.HasQuirk("welds_go_apart")) return;
            foreach (Node location in Locations.Where(one => !one.Gone)) location.Delete();
            Node point = Link("weld_point");
            if (point != null && point.Locations.All(location => location.Gone)) point.Delete();
        }
    }

    sealed class WeldPointData : ITxWeldPointCreationData
    {
        public string Name;
        public double[] Pose;
    }
}

namespace Tecnomatix.Engineering.DataTypes
{
    public partial interface ITxWeldPointCreationData { }

    public static partial class TxMfgCreationDataFactory
    {
        public static ITxWeldPointCreationData CreateWeldPointCreationData(string name, TxVector at)
        {
            return new WeldPointData { Name = name, Pose = new[] { 1, 0, 0, at.X, 0, 1, 0, at.Y, 0, 0, 1, at.Z, 0, 0, 0, 1 } };
        }
    }
}

namespace Tecnomatix.Engineering
{
    public sealed partial class TxWeldLocationOperationCreationData : CreationData
    {
        public ITxWeldPointCreationData WeldPointCreationData { get; set; }
        public TxTransformation ProjectedLocation { get; set; }
    }

    public sealed partial class TxOperationRoot
    {
        public TxWeldLocationOperation CreateWeldLocationOperation(TxWeldLocationOperationCreationData data)
        {
            var wanted = (WeldPointData)data.WeldPointCreationData;
            Node location = Use().Add("weld_location", data.Name), point = World.Welds.Add("weld_point", wanted.Name);
            point.Move(wanted.Pose);
            point.Locations.Add(location);
            location.Fields["weld_point"] = point.Id;
            location.Move(data.ProjectedLocation == null ? wanted.Pose : data.ProjectedLocation.Values);
            if (data.ProjectedLocation == null) location.Fields["unoriented"] = true;
            if (World.HasQuirk("throws_after_creating")) throw new TxException("External component has thrown an exception.");
            return (TxWeldLocationOperation)For(location);
        }
    }

    public sealed partial class TxWeldOperation
    {
        public TxWeldLocationOperation CreateWeldLocationOperation(TxWeldLocationOperationCreationData data) { throw new TxNotImplementedException(); }
    }

    public sealed partial class TxMfgRoot
    {
        public TxWeldPoint CreateWeldPoint(ITxWeldPointCreationData data) { throw new TxNotImplementedException(); }
    }

    public sealed partial class TxWeldLocationOperation
    {
        public bool IsProjected { get { return !true.Equals(Use().Fields.Get("unoriented")); } }
    }

    public sealed partial class TxWeldPoint
    {
        public TxObjectList AssignedParts { get { return ListOf(Use().Parts); } }

        public object LeadingPart
        {
            get { return true.Equals(Use().Fields.Get("no_leading_part")) ? null : For(Use().Parts.FirstOrDefault()); }
            set
            {
                Node point = Use("LeadingPart="), leading = NodeOf(value);
                if (!point.Parts.Contains(leading)) throw World.Breach("a part that is not assigned was made the leading one");
                if (World.HasQuirk("leading_part_ignored")) return;
                point.Fields["parts"] = point.Parts.OrderBy(part => part != leading).Select(part => part.Id).ToList();
                point.Fields.Remove("no_leading_part");
            }
        }

        // It adds to those that are there, and makes none the leading part.
        public void AssignParts(TxObjectList parts)
        {
            Node point = Use();
            point.Write(() =>
            {
                if (!point.Parts.Any()) point.Fields["no_leading_part"] = true;
                point.Fields["parts"] = point.Parts.Union(parts.Select(NodeOf)).Select(part => part.Id).ToList();
            });
        }

        public void ClearAssignedParts()
        {
            Node point = Use();
            point.Write(() =>
            {
                point.Fields.Remove("parts");
                point.Fields.Remove("no_leading_part");
            });
        }
    }
}
