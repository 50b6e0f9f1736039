using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;
using Tecnomatix.Engineering.Plc;
using TxAgent.Apply;
using TxAgent.Blocks;

namespace TxAgent.Pins
{
    /// <summary>Connects signals to a pin, which it creates if need be. PS cannot disconnect.</summary>
    public sealed class PinEditor : Editor
    {
        // By resource and kind, then by name: PS gives pins only as whole arrays.
        readonly Dictionary<string, Dictionary<string, ITxObject>> pins = new Dictionary<string, Dictionary<string, ITxObject>>();

        [Part("edit:pin")]
        public static Editor Make() { return new PinEditor(); }

        public override bool IsFinal { get { return true; } }

        public override bool Fits(Edit edit) { return Block.Of(edit.Target) != null || Roster.IsClaimed("logic_block", edit.ID); }

        public override Value Read(Edit edit)
        {
            ITxObject pin = Find(edit);
            if (pin == null) return new Value();
            Value value = Value.OfObjects(Study, Block.SignalsOn(pin, edit.Pin.Kind));
            value.Name = pin.Name;
            return value;
        }

        public override string Objection(Edit edit)
        {
            if (Find(edit) == null) TypeOf(edit.Pin); // what PS does not know fails before any write
            if (!Unsure.IsLocked(Block.Of(edit.Target))) return null;
            ExplainIfClosed(edit.Target);
            return "locked";
        }

        public override void Write(Edit edit, Value value)
        {
            ITxObject pin = Find(edit) ?? Create(edit);
            var connected = new HashSet<string>(Block.SignalsOn(pin, edit.Pin.Kind).Select(signal => signal.Id));
            foreach (ITxObject signal in value.IDs.Select(id => Roster[id]).Where(one => connected.Add(one.Id)))
            {
                if (edit.Pin.Kind == "entry") ((ITxPlcLogicBehaviorEntry)pin).ConnectSignal((TxPlcSignalBase)signal);
                else ((ITxPlcLogicBehaviorExit)pin).ConnectSignal((TxPlcSignalBase)signal);
            }
        }

        ITxObject Create(Edit edit)
        {
            TxPlcLogicBehavior block = Block.Of(edit.Target);
            Dictionary<string, ITxObject> siblings = Siblings(edit);
            pins.Remove(Key(edit)); // if the call throws, only PS knows whether the pin is there
            object pin = edit.Pin.Kind == "entry"
                ? (object)block.CreateEntry(new TxPlcLogicBehaviorEntryCreationData { Name = edit.Pin.Name, HardwareType = TypeOf(edit.Pin) })
                : block.CreateExit(new TxPlcLogicBehaviorExitCreationData { Name = edit.Pin.Name, HardwareType = TypeOf(edit.Pin) });
            pins[Key(edit)] = siblings;
            return siblings[edit.Pin.Name] = (ITxObject)pin;
        }

        ITxObject Find(Edit edit)
        {
            ITxObject pin;
            return Block.Of(edit.Target) != null && Siblings(edit).TryGetValue(edit.Pin.Name, out pin) ? pin : null;
        }

        Dictionary<string, ITxObject> Siblings(Edit edit)
        {
            if (!pins.ContainsKey(Key(edit)))
                pins[Key(edit)] = Block.Pins(Block.Of(edit.Target), edit.Pin.Kind).GroupBy(pin => pin.Name).ToDictionary(twins => twins.Key, twins => twins.First());
            return pins[Key(edit)];
        }

        static string Key(Edit edit) { return edit.Pin.Kind + " " + edit.ID; }

        static TxPlcHardwareType TypeOf(Pin pin) { return Unsure.Constant<TxPlcHardwareType>(pin.Data_Type); }
    }
}
