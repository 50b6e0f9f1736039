using System;
using System.Linq;
using StandIn;

namespace StandIn
{
    static partial class World
    {
        // A device holds a link, with its geometry in it. Neither is in the cell file.
        [OnLoad]
        static void AddLinks()
        {
            foreach (Node node in Nodes)
            {
                if (node.Type == "device" || node.Type == "robot" || node.Type == "gun")
                {
                    node.Adopt(Node.Make(node.Id + ",link", "lnk1", "link"));
                    Named(node.Body.Name).Add(node.Body);
                }
                node.AddSolids();
            }
        }
    }

    [Wraps("other")]
    sealed class Unknown : Placed { }

    // No public code shows a conveyor's class, so the plugin probes for this name.
    [Wraps("conveyor")]
    sealed class TxConveyor : Resource { }
}

namespace Tecnomatix.Engineering
{
    public partial interface ITxComponent { }
    public partial interface ITxDevice { }
    public partial interface ITxGeometry { }
    public partial interface ITxGripper { }
    public partial interface ITxGun { }
    public partial interface ITxPartAppearance { }
    public partial interface ITxRobot { }
    public partial interface ITxTool { }

    [Wraps("physical_root group")] public sealed partial class TxCompoundResource : Placed { }
    [Wraps("device")] public sealed partial class TxDevice : Mechanism, ITxDevice, ITxComponent { }
    [Wraps("robot")] public sealed partial class TxRobot : Mechanism, ITxRobot, ITxDevice, ITxComponent { }
    [Wraps("gun")] public sealed partial class TxServoGun : Mechanism, ITxGun, ITxTool, ITxDevice, ITxComponent { }
    [Wraps("gripper")] public sealed partial class TxGripper : Mechanism, ITxGripper, ITxTool, ITxDevice, ITxComponent { }
    [Wraps("tool")] public sealed partial class TxTool : Resource, ITxTool, ITxComponent { }
    [Wraps("human")] public sealed partial class TxHuman : Placed { }
    [Wraps("part")] public sealed partial class TxPartAppearance : Placed, ITxPartAppearance { }
    [Wraps("sensor")] public sealed partial class TxPlcLightSensor : Placed { }
    [Wraps("frame")] public sealed partial class TxFrame : Placed { }
    [Wraps("link")] public sealed partial class TxKinematicLink : Placed { }
    [Wraps("solid")] public sealed partial class TxSolid : Placed, ITxGeometry { }

    // Types that only tests give: a plain component is a device or a part by where it is.
    [Wraps("component")] public sealed partial class TxComponent : Placed, ITxComponent { }
    [Wraps("compound_part")] public sealed partial class TxCompoundPart : Placed { }
    [Wraps("joint")] public sealed partial class TxJoint : Wrapper { }
    [Wraps("pose")] public sealed partial class TxPose : Wrapper { }

    [Wraps("physical_root")]
    public sealed partial class TxPhysicalRoot : Container
    {
        public TxFrame CreateFrame(TxFrameCreationData data)
        {
            Node frame = World.Create("frame", data.Name, Use());
            frame.Move(data.Location.Values);
            return (TxFrame)For(frame);
        }
    }

    public sealed partial class TxFrameCreationData : IDisposable
    {
        internal readonly string Name;
        internal readonly TxTransformation Location;

        public TxFrameCreationData(string name, TxTransformation location)
        {
            Name = name;
            Location = location;
        }

        void IDisposable.Dispose() { }
    }
}
