using System.Linq;
using Tecnomatix.Engineering;
using Tecnomatix.Engineering.Plc;
using TxAgent.Apply;
using TxAgent.Blocks;

namespace TxAgent.CopyLogic
{
    public sealed class LogicEditor : Editor
    {
        [Part("edit:logic")]
        public static Editor Make() { return new LogicEditor(); }

        public override bool IsFinal { get { return true; } }

        public override Value Read(Edit edit) { return ValueOf(edit.Target); }

        public override string Objection(Edit edit)
        {
            if (!ValueOf(Roster[edit.Source]).Matches(edit.After)) return "changed";
            if (Block.Of(edit.Target) == null && !Block.CanAddTo(edit.Target))
            {
                ExplainIfClosed(edit.Target);
                return "locked";
            }
            return Block.Of(edit.Target) == null && Roster.Claim("logic_block", edit.ID) ? null : "taken";
        }

        public override Value Found(Edit edit) { return ValueOf(Read(edit).Matches(edit.Before) ? Roster[edit.Source] : edit.Target); }

        public override void Write(Edit edit, Value value)
        {
            ((ITxPlcLogicResource)Roster[edit.Source]).CopySelfLogicToOtherLogicResource((ITxPlcLogicResource)edit.Target);
        }

        static Value ValueOf(ITxObject resource)
        {
            TxPlcLogicBehavior block = Block.Of(resource);
            if (block == null) return new Value();
            var pins = from kind in Block.PinKinds from pin in Block.Pins(block, kind) select kind + " " + pin.Name;
            return new Value { Name = "logic_block", Items = Value.ByBytes(pins, pin => pin).ToArray() };
        }
    }
}
