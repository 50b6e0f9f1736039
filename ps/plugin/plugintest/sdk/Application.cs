using System;
using System.IO;
using StandIn;
using Tecnomatix.Engineering;
using Tecnomatix.Planning;

namespace StandIn
{
    static partial class World
    {
        public static int UndoGroups, OpenUndoGroups;

        /// <summary>Every write of a job begins with this.</summary>
        public static void Writing()
        {
            if (OpenUndoGroups == 0) throw Breach("a write was made outside an undo group");
        }
    }

    sealed class Study : ITxPlanningObject
    {
        public string Name { get { return World.Cell.Text("name") ?? "Untitled"; } }
    }

    sealed class Provider : ITxPlatformGlobalServicesProvider
    {
        public void SaveDataToFile(string path, TxExportStudyAttributesMode mode)
        {
            World.Enter();
            if (World.OpenUndoGroups > 0) throw World.Breach("the study was saved inside an undo group");
            File.WriteAllText(path, World.Snapshot());
        }
    }
}

namespace Tecnomatix.Planning
{
    public partial interface ITxPlanningObject
    {
        string Name { get; }
    }
}

namespace Tecnomatix.Engineering
{
    // The real numbers of enums are unknown, so none here is the obvious one.
    public enum TxPlatformType { EmServer = 31, Offline = 47 }

    public enum TxExportStudyAttributesMode { AllAttributes = 53 }

    public partial interface ITxPlatformGlobalServicesProvider
    {
        void SaveDataToFile(string path, TxExportStudyAttributesMode mode);
    }

    public delegate void TxDocumentCollection_DocumentLoadedEventHandler(object sender, EventArgs details);

    public abstract partial class TxButtonCommand
    {
        public abstract string Name { get; }
        public abstract string Category { get; }
        public abstract void Execute(object parameters);
        public virtual bool Connect() { return true; }
    }

    public static partial class TxApplication
    {
        internal static readonly TxDocument Document = new TxDocument();
        internal static readonly TxDocumentCollection Documents = new TxDocumentCollection();

        public static TxDocument ActiveDocument { get { World.Enter(); return World.IsOpen ? Document : null; } }

        public static TxDocumentCollection DocumentCollection { get { World.Enter(); return Documents; } }

        public static TxPlatformType PlatformType { get { World.Enter(); return TxPlatformType.Offline; } }

        public static void RefreshDisplay() { World.Enter(); }
    }

    public sealed partial class TxDocumentCollection
    {
        internal TxDocumentCollection() { }

        public event TxDocumentCollection_DocumentLoadedEventHandler DocumentLoaded = delegate { };

        internal void RaiseLoaded() { DocumentLoaded(this, EventArgs.Empty); }
    }

    public sealed partial class TxDocument
    {
        internal TxDocument() { }

        public event EventHandler Unloading = delegate { };

        internal void RaiseUnloading() { Unloading(this, EventArgs.Empty); }

        public ITxPlanningObject CurrentStudy { get { World.Enter(); return new Study(); } }

        public TxPhysicalRoot PhysicalRoot { get { World.Enter(); return (TxPhysicalRoot)Wrapper.For(World.Resources); } }

        public TxOperationRoot OperationRoot { get { World.Enter(); return (TxOperationRoot)Wrapper.For(World.Operations); } }

        public TxMfgRoot MfgRoot { get { World.Enter(); return (TxMfgRoot)Wrapper.For(World.Welds); } }

        public TxUndoTransactionManager UndoManager { get { World.Enter(); return new TxUndoTransactionManager(); } }

        public ITxPlatformGlobalServicesProvider PlatformGlobalServicesProvider { get { World.Enter(); return new Provider(); } }

        // For no match, PS may give null or an empty list.
        public TxObjectList GetObjectsByName(string name)
        {
            World.Enter();
            return World.ByName.ContainsKey(name) ? Wrapper.ListOf(World.Named(name)) : null;
        }

        // For a miss, PS may give null or throw.
        public ITxObject GetObjectById(string id)
        {
            World.Enter();
            if (!World.ById.ContainsKey(id)) throw new TxException("No such id.");
            return World.ById[id].Gone ? null : Wrapper.For(World.ById[id]);
        }
    }

    /// <summary>It only groups: there is no rollback.</summary>
    public sealed partial class TxUndoTransactionManager
    {
        internal TxUndoTransactionManager() { }

        public void StartTransaction()
        {
            World.Enter();
            if (World.OpenUndoGroups++ == 0) World.UndoGroups++;
        }

        public void EndTransaction()
        {
            World.Enter();
            if (World.OpenUndoGroups == 0) throw World.Breach("an undo group was ended twice");
            World.OpenUndoGroups--;
        }
    }
}
