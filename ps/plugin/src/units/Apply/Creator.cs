using System;
using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;

namespace TxAgent.Apply
{
    /// <summary>The Editor for creating objects of one type.</summary>
    public abstract class Creator : Editor
    {
        Action<Study, ITxObject, object> setMotion;

        /// <summary>Makes the object, and sets the edit's Target as soon as there is one.</summary>
        protected abstract void Create(Edit edit);

        public override Value Read(Edit edit) { return Value.OfWhole(Study, edit.Target, edit.Type); }

        public override string Objection(Edit edit)
        {
            if (edit.After.Pose != null && !Poses.IsRigid(edit.After.Pose)) throw Fault.Unsupported(Words.NotRigid("name", edit.After.Name));
            if (edit.Motion != null) setMotion = Units.Part<Action<Study, ITxObject, object>>("set_motion");
            if (IsBarred(edit)) return "locked";
            bool free = IsFree(edit);
            Roster.Claim("name", edit.After.Name);
            return free ? null : "taken";
        }

        /// <summary>Whether the place that it is to go takes no such object.</summary>
        protected virtual bool IsBarred(Edit edit) { return Unsure.IsLocked(Roster[edit.In]); }

        protected virtual bool IsFree(Edit edit) { return Roster.Claim(edit.Type, edit.After.Name) && Holder(edit) == null; }

        /// <summary>The object that has the name or the place which the new one is to take.</summary>
        protected virtual ITxObject Holder(Edit edit) { return Study.Named(edit.After.Name).FirstOrDefault(item => Trees.TypeOf(item) == edit.Type); }

        public override void Write(Edit edit, Value value)
        {
            if (value.IsEmpty)
            {
                edit.Target.Delete();
                return;
            }
            try { Create(edit); }
            finally { Keep(edit, edit.Target ?? Holder(edit)); } // the name was free, so a holder is what PS made before it threw
            if (edit.Motion != null && edit.Target != null) setMotion(Study, edit.Target, edit.Motion);
        }

        protected void Keep(Edit edit, ITxObject made)
        {
            edit.Target = made;
            edit.ID = Study.IdOf(made);
        }

        /// <summary>Fails the write unless PS gives the object that the edit named.</summary>
        protected void Expect(Edit edit, object got, string wanted)
        {
            if (Study.IdOf(got) != Study.IdOf(Roster[wanted])) throw Fault.Failed(Words.NotAsAsked("name", edit.After.Name));
        }

        /// <summary>Fails the write unless the new object is where the edit wants it.</summary>
        protected void ExpectPlace(Edit edit)
        {
            object parent = edit.Target.Collection;
            Expect(edit, Trees.RootedAt(parent) == null ? parent : null, edit.In);
        }

        /// <summary>Gives the new object its name and pose, which PS may not have taken from the creation data.</summary>
        protected static void Settle(Edit edit)
        {
            if (edit.Target.Name != edit.After.Name) Unsure.Need(typeof(ITxObject), "set_Name", 1).Invoke(edit.Target, new object[] { edit.After.Name });
            if (edit.After.Pose != null && !Poses.Equal(Poses.Of(edit.Target), edit.After.Pose))
                ((ITxLocatableObject)edit.Target).AbsoluteLocation = Poses.Matrix(edit.After.Pose);
        }
    }

    /// <summary>For frames and sensors, whose name must be free among all objects.</summary>
    public abstract class UniqueCreator : Creator
    {
        protected override bool IsFree(Edit edit)
        {
            return !Roster.IsClaimed("name", edit.After.Name) && Study.Named(edit.After.Name).All(item => Trees.IsInnards(item) && !LogicTree.Holds(item));
        }
    }

    /// <summary>For signals, modules and collision sets, which PS is not known to find by name.</summary>
    public abstract class ProgramCreator : Creator
    {
        HashSet<string> names;

        protected override bool IsFree(Edit edit)
        {
            names = names ?? new HashSet<string>(LogicTree.All(Study, edit.Type).Select(item => item.Name));
            return names.Add(edit.After.Name);
        }

        protected override ITxObject Holder(Edit edit) { return LogicTree.All(Study, edit.Type).FirstOrDefault(item => item.Name == edit.After.Name); }
    }

    /// <summary>For a resource's one logic block or SCL container.</summary>
    public abstract class LogicCreator : Creator
    {
        protected abstract ITxObject LogicOf(ITxObject resource);

        protected abstract bool CanAddTo(ITxObject resource);

        protected override bool IsBarred(Edit edit)
        {
            if (Holder(edit) != null || CanAddTo(Roster[edit.In])) return false;
            ExplainIfClosed(Roster[edit.In]);
            return true;
        }

        protected override bool IsFree(Edit edit) { return Roster.Claim(edit.Type, edit.In) && Holder(edit) == null; }

        protected override ITxObject Holder(Edit edit) { return LogicOf(Roster[edit.In]); }
    }
}
