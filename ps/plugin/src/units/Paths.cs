using System;
using System.Reflection;
using Tecnomatix.Engineering;
using TxAgent.Apply;

namespace TxAgent.Paths
{
    /// <summary>Creates weld operations. Public code disagrees on who offers that, so all of it goes by name.</summary>
    public sealed class OperationCreator : Creator
    {
        readonly Type dataType = Unsure.Class("TxWeldOperationCreationData");

        [Part("create:operation")]
        public static Editor Make() { return new OperationCreator(); }

        public override string Objection(Edit edit)
        {
            if (edit.Robot != null) Setter("Robot");
            if (edit.Gun != null) Setter("Gun");
            if (Parent(edit) != null) Creation(edit);
            return base.Objection(edit);
        }

        protected override void Create(Edit edit)
        {
            object data = Activator.CreateInstance(dataType, edit.After.Name);
            using (data as IDisposable)
            {
                if (edit.Robot != null) Setter("Robot").Invoke(data, new object[] { Roster[edit.Robot] });
                if (edit.Gun != null) Setter("Gun").Invoke(data, new object[] { Roster[edit.Gun] });
                edit.Target = (ITxObject)Creation(edit).Invoke(Parent(edit), new[] { data });
            }
            ExpectPlace(edit);
            if (edit.Robot != null) Expect(edit, ((ITxRoboticOrderedCompoundOperation)edit.Target).Robot, edit.Robot);
            if (edit.Gun != null) Expect(edit, ((ITxWeldOperation)edit.Target).Gun, edit.Gun);
        }

        object Parent(Edit edit) { return edit.In == null ? (object)Study.Document.OperationRoot : Roster[edit.In]; }

        MethodInfo Creation(Edit edit) { return Unsure.Need(Parent(edit).GetType(), "CreateWeldOperation", 1); }

        MethodInfo Setter(string property) { return Unsure.Need(dataType, "set_" + property, 1); }
    }

    /// <summary>Creates vias. Each class of path has the calls, and no common interface is known.</summary>
    public sealed class ViaCreator : Creator
    {
        const string First = "CreateRoboticViaLocationOperation", Further = First + "After";

        int countBefore;

        [Part("create:via")]
        public static Editor Make() { return new ViaCreator(); }

        public static void NeedCalls(Type path)
        {
            Unsure.Need(path, First, 1);
            Unsure.Need(path, Further, 2);
        }

        /// <summary>Makes a via at the end of a path. PS may not take its name and pose.</summary>
        public static ITxObject Append(ITxObject path, string name, double[] pose)
        {
            int count = ((ITxObjectCollection)path).Count;
            using (var data = new TxRoboticViaLocationOperationCreationData { Name = name, AbsoluteLocation = Poses.Matrix(pose) })
                return (ITxObject)(count == 0 ? Unsure.Call(path, First, data) : Unsure.Call(path, Further, data, ((ITxOrderedObjectCollection)path).GetChildAt(count - 1)));
        }

        protected override bool IsBarred(Edit edit)
        {
            ITxObject path = Roster[edit.In];
            if (edit.In == null || path != null && !(path is ITxRoboticOrderedCompoundOperation)) return true;
            NeedCalls(path == null ? typeof(TxWeldOperation) : path.GetType());
            return base.IsBarred(edit);
        }

        protected override bool IsFree(Edit edit) { return true; }

        // Names repeat, so the new one is known by its place.
        protected override ITxObject Holder(Edit edit)
        {
            var path = (ITxObjectCollection)Roster[edit.In];
            return path.Count > countBefore ? (ITxObject)((ITxOrderedObjectCollection)path).GetChildAt(countBefore) : null;
        }

        protected override void Create(Edit edit)
        {
            countBefore = ((ITxObjectCollection)Roster[edit.In]).Count;
            edit.Target = Append(Roster[edit.In], edit.After.Name, edit.After.Pose);
            Settle(edit);
            if (Study.IdOf(Holder(edit)) != Study.IdOf(edit.Target)) throw Fault.Failed(Words.NotAsAsked("name", edit.After.Name));
        }
    }
}
