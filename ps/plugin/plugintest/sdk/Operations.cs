using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using Tecnomatix.Engineering;

namespace StandIn
{
    sealed partial class Node
    {
        /// <summary>Of a weld point.</summary>
        public readonly List<Node> Locations = new List<Node>(0);

        public double Duration { get { return Convert.ToDouble(Fields.Get("duration")); } }

        [OnLoad]
        static void LoadLocations()
        {
            foreach (Node node in World.Nodes.Where(one => one.Link("weld_point") != null)) node.Link("weld_point").Locations.Add(node);
        }
    }

    /// <summary>An operation that holds others, in order.</summary>
    public abstract partial class Sequence : Container, ITxOperation, ITxOrderedObjectCollection
    {
        double ITxOperation.Duration { get { return Use("Duration").Duration; } }

        ITxObject ITxOrderedObjectCollection.GetChildAt(int index) { return For(Use("GetChildAt").Children[index]); }
    }

    /// <summary>An operation that a robot follows.</summary>
    public abstract partial class RobotPath : Sequence, ITxRoboticOrderedCompoundOperation
    {
        ITxRobot ITxRoboticOrderedCompoundOperation.Robot { get { return (ITxRobot)For(Use("Robot").Link("robot")); } }

        bool ITxRoboticOperation.IsMountedWorkpieceOperation { get { return true.Equals(Use("IsMountedWorkpieceOperation").Fields.Get("mounted_workpiece")); } }
    }

    /// <summary>A point of a path.</summary>
    public abstract partial class Location : Placed, ITxOperation, ITxRoboticLocationOperation
    {
        double ITxOperation.Duration { get { return Use("Duration").Duration; } }
    }
}

namespace Tecnomatix.Engineering
{
    public partial interface ITxOrderedObjectCollection
    {
        ITxObject GetChildAt(int index);
    }

    public partial interface ITxOperation
    {
        double Duration { get; }
    }

    public partial interface ITxRoboticOperation
    {
        bool IsMountedWorkpieceOperation { get; }
    }

    public partial interface ITxRoboticOrderedCompoundOperation : ITxRoboticOperation
    {
        ITxRobot Robot { get; }
    }

    public partial interface ITxWeldOperation
    {
        ITxGun Gun { get; }
    }

    public partial interface ITxRoboticLocationOperation { }

    [Wraps("operation_root")] public sealed partial class TxOperationRoot : Container { }
    [Wraps("operation_root group")] public sealed partial class TxCompoundOperation : Sequence { }
    [Wraps("seam")] public sealed partial class TxRoboticSeamOperation : Sequence { }
    [Wraps("via")] public sealed partial class TxRoboticViaLocationOperation : Location { }
    [Wraps("seam_location")] public sealed partial class TxRoboticSeamLocationOperation : Location { }
    [Wraps("mfg_root")] public sealed partial class TxMfgRoot : Container { }
    [Wraps("mfg_root group")] public sealed partial class TxGroup : Container { }

    [Wraps("operation")]
    public sealed partial class TxWeldOperation : RobotPath, ITxWeldOperation
    {
        ITxGun ITxWeldOperation.Gun { get { return (ITxGun)For(Use("Gun").Link("gun")); } }
    }

    // A type that only tests give.
    [Wraps("continuous_operation")]
    public sealed partial class TxContinuousRoboticOperation : RobotPath
    {
        public ITxObject Tool { get { return For(Use().Link("tool")); } }
    }

    [Wraps("weld_location")]
    public sealed partial class TxWeldLocationOperation : Location
    {
        public TxWeldPoint WeldPoint { get { return (TxWeldPoint)For(Use().Link("weld_point")); } }
    }

    [Wraps("weld_point")]
    public sealed partial class TxWeldPoint : Placed
    {
        public TxObjectList WeldLocationOperations { get { return ListOf(Use().Locations); } }
    }
}
