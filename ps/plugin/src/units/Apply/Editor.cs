using Tecnomatix.Engineering;

namespace TxAgent.Apply
{
    /// <summary>
    /// Checks, writes and reads one property, for one batch. A unit offers one by a part that
    /// takes nothing and is named "edit:FIELD", "create:TYPE" or "delete".
    /// </summary>
    public abstract class Editor
    {
        public Roster Roster { get; internal set; }

        public Study Study { get { return Roster.Study; } }

        /// <summary>Whether its writes cannot be taken back.</summary>
        public virtual bool IsFinal { get { return false; } }

        /// <summary>Whether the edit's object has the property at all. An operation has no pose.</summary>
        public virtual bool Fits(Edit edit) { return true; }

        /// <summary>The value that the edit's object has now.</summary>
        public abstract Value Read(Edit edit);

        public virtual bool Matches(Value found, Value wanted) { return found.Matches(wanted); }

        /// <summary>Why the edit cannot be made ("locked", "in_use", "taken"), or null; or it throws a Fault. Edits are asked in order.</summary>
        public abstract string Objection(Edit edit);

        /// <summary>What goes with the objection "changed".</summary>
        public virtual Value Found(Edit edit) { return Read(edit); }

        /// <summary>
        /// For logic that PS refuses: says so if the resource is not open for modelling. The plugin does not
        /// open it, since the only known way to close it again writes to the library.
        /// </summary>
        protected static void ExplainIfClosed(ITxObject resource)
        {
            if (Unsure.IsClosed(resource)) throw Fault.Unsupported(Words.ClosedForModeling("name", resource.Name));
        }

        /// <summary>Writes the edit's After, or its Before to take it back.</summary>
        public abstract void Write(Edit edit, Value value);
    }
}
