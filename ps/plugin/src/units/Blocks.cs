using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;
using Tecnomatix.Engineering.Plc;
using TxAgent.Apply;

namespace TxAgent.Blocks
{
    /// <summary>Reads logic blocks, which the SDK calls logic behaviors.</summary>
    public static class Block
    {
        public static readonly string[] PinKinds = { "entry", "exit" };

        /// <summary>Null if the object has none.</summary>
        public static TxPlcLogicBehavior Of(ITxObject item)
        {
            var resource = item as ITxPlcLogicResource;
            return resource == null ? null : resource.LogicBehavior;
        }

        public static bool CanAddTo(ITxObject item)
        {
            var resource = item as ITxPlcLogicBehaviorCreation;
            if (resource == null || Of(item) != null) return false;
            return resource.CanCreateLogicBehavior(new TxPlcLogicBehaviorCreationData());
        }

        public static IEnumerable<ITxObject> Pins(TxPlcLogicBehavior block, string kind) { return Unsure.Objects(kind == "entry" ? (IEnumerable)block.Entries : block.Exits); }

        public static IEnumerable<ITxObject> SignalsOn(ITxObject pin, string kind)
        {
            return Unsure.Objects(kind == "entry" ? ((ITxPlcLogicBehaviorEntry)pin).ConnectedSignals : ((ITxPlcLogicBehaviorExit)pin).ConnectedSignals);
        }

        [Part("tree:logic_block")]
        public static IEnumerable<LogicTree.Entry> Blocks(Study study) { return LogicTree.OfResources(study, Of); }

        [Part("in_use:logic_block")]
        public static Predicate<ITxObject> IsFilled(Study study)
        {
            return block => Describe(study, (TxPlcLogicBehavior)block).Values.Any(list => ((IList)list).Count > 0);
        }

        [Part("in_use:signal")]
        public static Predicate<ITxObject> IsConnected(Study study)
        {
            var connected = new HashSet<string>(
                from block in LogicTree.All(study, "logic_block") from kind in PinKinds from pin in Pins((TxPlcLogicBehavior)block, kind)
                from signal in SignalsOn(pin, kind) select signal.Id);
            return signal => connected.Contains(signal.Id);
        }

        [Operation("logic", Runs = Runs.InSlices)]
        public static IEnumerable Run(Job job, Objects wanted)
        {
            Study study = job.Study;
            var containerOf = Units.Part<Func<ITxObject, ITxObject>>("scl");
            var canAddContainer = Units.Part<Predicate<ITxObject>>("can_add_scl");
            var found = new Dictionary<string, ITxObject>();
            foreach (object step in study.FindInSlices(wanted.IDs, found)) yield return step;
            foreach (string id in wanted.IDs.Where(one => !found.ContainsKey(one))) throw Fault.Missing(id);

            var resources = new List<Map>();
            foreach (ITxObject item in wanted.IDs.Length > 0 ? wanted.IDs.Select(id => found[id]) : Trees.Inside(study.Document.PhysicalRoot, 0))
            {
                TxPlcLogicBehavior block = Of(item);
                bool scl = containerOf(item) != null;
                if (wanted.IDs.Length > 0 || block != null || scl)
                    resources.Add(new Map().With("id", study.IdOf(item)).With("block", block == null ? null : Describe(study, block))
                        .With("scl", scl).With("can_add_block", CanAddTo(item)).With("can_add_scl", canAddContainer(item))
                        .With("closed_for_modeling", item is ITxPlcLogicResource && Unsure.IsClosed(item)));
                yield return null;
            }
            job.Result = new Map().With("resources", resources);
        }

        static Map Describe(Study study, TxPlcLogicBehavior block)
        {
            var pins = from kind in PinKinds from pin in Pins(block, kind)
                       let type = Unsure.Get(pin, "HardwareType") as Enum
                       select new Map().With("kind", kind).With("name", pin.Name).With("data_type", type == null ? null : type.ToString().ToUpperInvariant())
                           .With("signals", SignalsOn(pin, kind).Select(signal => study.IdOf(signal)).ToList());
            return new Map().With("pins", pins.ToList())
                .With("actions", Names(block.Actions)).With("parameters", Names(block.Parameters)).With("constants", Names(block.Constants));
        }

        static List<string> Names(IEnumerable elements) { return Unsure.Objects(elements).Select(element => element.Name).ToList(); }
    }

    public sealed class BlockCreator : LogicCreator
    {
        [Part("create:logic_block")]
        public static Editor Make() { return new BlockCreator(); }

        protected override ITxObject LogicOf(ITxObject resource) { return (ITxObject)(object)Block.Of(resource); }

        protected override bool CanAddTo(ITxObject resource) { return Block.CanAddTo(resource); }

        protected override void Create(Edit edit)
        {
            ((ITxPlcLogicBehaviorCreation)Roster[edit.In]).CreateLogicBehavior(new TxPlcLogicBehaviorCreationData());
        }
    }
}
