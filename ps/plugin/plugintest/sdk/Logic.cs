using System.Collections.Generic;
using System.Linq;
using StandIn;
using Tecnomatix.Engineering;
using Tecnomatix.Engineering.Plc;

namespace StandIn
{
    // A resource's block and container are its children here, and a block's elements are its own.
    sealed partial class Node
    {
        static readonly string[] pinLists = { "entries", "exits" }, nameLists = { "actions", "parameters", "constants" };

        /// <summary>Of a pin.</summary>
        public readonly List<Node> Signals = new List<Node>(0);

        /// <summary>A resource from the library takes no logic until it is open for modelling.</summary>
        public bool IsClosed { get { return true.Equals(Fields.Get("closed_for_modeling")) || Fields.Get("library") != null; } }

        public bool IsModifiable { get { return !Locked && !(Type == "logic_block" && Parent.IsClosed); } }

        public bool TakesLogic { get { return !Locked && !IsClosed; } }

        public Node Child(string type) { return Children.Find(child => child.Type == type); }

        public Node AddLogic(string type, string name)
        {
            Node child = Cee.Make(type, name);
            child.Fields["locked"] = Locked;
            Adopt(child);
            return child;
        }

        public void LoadLogic()
        {
            if (true.Equals(Fields.Get("scl"))) AddLogic("scl_container", "SCL");
            if (Fields.Get("logic") != null) AddBlock((Dictionary<string, object>)Fields["logic"]);
        }

        public void AddBlock(Dictionary<string, object> logic)
        {
            Node block = AddLogic("logic_block", "LogicBehavior");
            foreach (string list in nameLists)
                foreach (string name in logic.List(list)) block.AddLogic(list, name);
            foreach (string list in pinLists)
                foreach (Dictionary<string, object> fields in logic.List(list))
                    block.AddPin(list, fields.Text("name"), fields.Text("data_type") ?? "BOOL").Signals
                        .AddRange(fields.List("signals").Select(id => World.ById[(string)id]));
        }

        public Node AddPin(string list, string name, string dataType)
        {
            Node pin = AddLogic(list, name);
            pin.Fields["data_type"] = dataType.ToUpperInvariant();
            return pin;
        }

        public IEnumerable<Node> Elements(string list) { return Children.Where(child => child.Type == list); }

        /// <summary>A block as the cell file has it.</summary>
        public Dictionary<string, object> Saved(bool connected)
        {
            var logic = nameLists.ToDictionary(list => list, list => (object)Elements(list).Select(element => element.Name).ToList());
            foreach (string list in pinLists)
                logic[list] = Elements(list).Select(pin => new Dictionary<string, object>
                {
                    { "name", pin.Name }, { "data_type", pin.Fields["data_type"] },
                    { "signals", pin.Signals.Where(signal => connected && !signal.Gone).Select(signal => signal.Id).ToList() },
                }).ToList();
            return logic;
        }

        void SaveLogic(Dictionary<string, object> fields)
        {
            fields.Remove("logic");
            fields.Remove("scl");
            if (Child("logic_block") != null) fields["logic"] = Child("logic_block").Saved(true);
            if (Child("scl_container") != null) fields["scl"] = true;
        }
    }

    /// <summary>An object that can take logic.</summary>
    public abstract partial class Resource : Placed, ITxPlcLogicResource, ITxPlcLogicBehaviorCreation, ITxPlcSclResource, ITxPlcSclCreation, ITxPlcSensorCreation
    {
        TxPlcLogicBehavior ITxPlcLogicResource.LogicBehavior { get { return (TxPlcLogicBehavior)For(Use("LogicBehavior").Child("logic_block")); } }

        TxPlcSclContainer ITxPlcSclResource.SclContainer { get { return (TxPlcSclContainer)For(Use("SclContainer").Child("scl_container")); } }

        // Whether these look at what is there already is not known, so they do not.
        bool ITxPlcLogicBehaviorCreation.CanCreateLogicBehavior(TxPlcLogicBehaviorCreationData data) { return Use("CanCreateLogicBehavior").TakesLogic; }

        bool ITxPlcSclCreation.CanCreateSclContainer(TxPlcSclContainerCreationData data) { return Use("CanCreateSclContainer").TakesLogic; }

        bool ITxPlcSensorCreation.CanCreatePlcLightSensor(TxPlcLightSensorCreationData data) { return !Use("CanCreatePlcLightSensor").Locked; }

        // It has no pins.
        TxPlcLogicBehavior ITxPlcLogicBehaviorCreation.CreateLogicBehavior(TxPlcLogicBehaviorCreationData data)
        {
            return (TxPlcLogicBehavior)Give(Use("CreateLogicBehavior"), "logic_block", node => node.AddBlock(new Dictionary<string, object>()));
        }

        TxPlcSclContainer ITxPlcSclCreation.CreateSclContainer(TxPlcSclContainerCreationData data)
        {
            return (TxPlcSclContainer)Give(Use("CreateSclContainer"), "scl_container", node => node.AddLogic("scl_container", data.Name));
        }

        void ITxPlcLogicResource.CopySelfLogicToOtherLogicResource(ITxPlcLogicResource target)
        {
            Node block = Use("CopySelfLogicToOtherLogicResource").Child("logic_block");
            Give(NodeOf(target), "logic_block", node => node.AddBlock(block.Saved(false)));
        }

        TxPlcLightSensor ITxPlcSensorCreation.CreatePlcLightSensor(TxPlcLightSensorCreationData data) { return data.CreateIn(Use("CreatePlcLightSensor")); }

        static Wrapper Give(Node resource, string type, System.Action<Node> add)
        {
            if (resource.Child(type) != null) throw World.Breach("the logic of " + resource.Name + " was written over");
            resource.Write(() => add(resource));
            return For(resource.Child(type));
        }
    }

    [Wraps("actions"), Wraps("parameters"), Wraps("constants")]
    sealed class Element : Wrapper, ITxPlcLogicBehaviorAction, ITxPlcLogicBehaviorParameter, ITxPlcLogicBehaviorConstant { }

    /// <summary>Nothing disconnects a signal.</summary>
    abstract class Pin : Wrapper
    {
        // Public code shows this only on the creation data, so the plugin probes for it.
        public TxPlcHardwareType HardwareType { get { return Cee.TypeOf<TxPlcHardwareType>(Use()); } }

        public TxPlcSignalBase[] ConnectedSignals { get { return ListOf(Use().Signals).Cast<TxPlcSignalBase>().ToArray(); } }

        public void ConnectSignal(TxPlcSignalBase signal)
        {
            Node pin = Use();
            if (pin.Signals.Contains(NodeOf(signal))) throw World.Breach("a signal was connected twice");
            pin.Parent.Parent.Write(() => pin.Signals.Add(NodeOf(signal)));
        }
    }

    [Wraps("entries")] sealed class Entry : Pin, ITxPlcLogicBehaviorEntry { }
    [Wraps("exits")] sealed class Exit : Pin, ITxPlcLogicBehaviorExit { }
}

namespace Tecnomatix.Engineering.Plc
{
    public partial interface ITxPlcLogicResource
    {
        TxPlcLogicBehavior LogicBehavior { get; }
        void CopySelfLogicToOtherLogicResource(ITxPlcLogicResource target);
    }

    public partial interface ITxPlcLogicBehaviorCreation
    {
        bool CanCreateLogicBehavior(TxPlcLogicBehaviorCreationData data);
        TxPlcLogicBehavior CreateLogicBehavior(TxPlcLogicBehaviorCreationData data);
    }

    public partial interface ITxPlcSclResource
    {
        TxPlcSclContainer SclContainer { get; }
    }

    public partial interface ITxPlcSclCreation
    {
        bool CanCreateSclContainer(TxPlcSclContainerCreationData data);
        TxPlcSclContainer CreateSclContainer(TxPlcSclContainerCreationData data);
    }

    public partial interface ITxPlcLogicBehaviorEntry
    {
        TxPlcSignalBase[] ConnectedSignals { get; }
        void ConnectSignal(TxPlcSignalBase signal);
    }

    public partial interface ITxPlcLogicBehaviorExit
    {
        TxPlcSignalBase[] ConnectedSignals { get; }
        void ConnectSignal(TxPlcSignalBase signal);
    }

    public partial interface ITxPlcLogicBehaviorAction { }
    public partial interface ITxPlcLogicBehaviorParameter { }
    public partial interface ITxPlcLogicBehaviorConstant { }

    public sealed partial class TxPlcLogicBehaviorCreationData : CreationData { }
}

namespace Tecnomatix.Engineering
{
    // Only Bool and Real are known to be there.
    public enum TxPlcHardwareType { Real = 83, Bool, Byte, SInt, Int, Word, DInt, DWord, LReal }

    public sealed partial class TxPlcLogicBehaviorEntryCreationData : CreationData
    {
        public TxPlcHardwareType HardwareType { get; set; }
    }

    public sealed partial class TxPlcLogicBehaviorExitCreationData : CreationData
    {
        public TxPlcHardwareType HardwareType { get; set; }
    }

    public sealed partial class TxPlcSclContainerCreationData : CreationData
    {
        public TxPlcSclContainerCreationData(string name) { Name = name; }
    }

    [Wraps("scl_container")] public sealed partial class TxPlcSclContainer : Wrapper { }

    [Wraps("logic_block")]
    public sealed partial class TxPlcLogicBehavior : Wrapper
    {
        public ITxPlcLogicBehaviorEntry[] Entries { get { return All<ITxPlcLogicBehaviorEntry>(Use(), "entries"); } }
        public ITxPlcLogicBehaviorExit[] Exits { get { return All<ITxPlcLogicBehaviorExit>(Use(), "exits"); } }
        public ITxPlcLogicBehaviorAction[] Actions { get { return All<ITxPlcLogicBehaviorAction>(Use(), "actions"); } }
        public ITxPlcLogicBehaviorParameter[] Parameters { get { return All<ITxPlcLogicBehaviorParameter>(Use(), "parameters"); } }
        public ITxPlcLogicBehaviorConstant[] Constants { get { return All<ITxPlcLogicBehaviorConstant>(Use(), "constants"); } }

        public ITxPlcLogicBehaviorEntry CreateEntry(TxPlcLogicBehaviorEntryCreationData data) { return (Entry)Add(Use(), "entries", data.Name, data.HardwareType); }

        public ITxPlcLogicBehaviorExit CreateExit(TxPlcLogicBehaviorExitCreationData data) { return (Exit)Add(Use(), "exits", data.Name, data.HardwareType); }

        static T[] All<T>(Node block, string list) { return ListOf(block.Elements(list)).Cast<T>().ToArray(); }

        static Wrapper Add(Node block, string list, string name, TxPlcHardwareType type)
        {
            Node pin = null;
            block.Parent.Write(() => pin = block.AddPin(list, name, type.ToString()));
            return For(pin);
        }
    }

    public partial interface ITxPlcSensorCreation
    {
        bool CanCreatePlcLightSensor(TxPlcLightSensorCreationData data);
        TxPlcLightSensor CreatePlcLightSensor(TxPlcLightSensorCreationData data);
    }

    public abstract partial class TxPlcLightSensorCreationData : CreationData
    {
        internal TxTransformation Location;

        public double MaxRange { get; set; }
        public double CurrentRange { get; set; }

        // Whether the location counts from the parent is not known. Here it does.
        internal TxPlcLightSensor CreateIn(Node parent)
        {
            Node sensor = parent.Add("sensor", Name);
            if (sensor != null) sensor.Move(Matrix.Multiply(parent.Pose, Location.Values));
            return (TxPlcLightSensor)Wrapper.For(sensor);
        }
    }

    public sealed partial class TxEmsPlcLightSensorCreationData : TxPlcLightSensorCreationData
    {
        public TxEmsPlcLightSensorCreationData(string name, TxTransformation location)
        {
            Name = name;
            Location = location;
        }
    }

    public sealed partial class TxPhysicalRoot
    {
        public TxPlcLightSensor CreatePlcLightSensor(TxPlcLightSensorCreationData data) { return data.CreateIn(Use()); }
    }
}
