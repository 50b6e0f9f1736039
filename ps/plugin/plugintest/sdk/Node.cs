using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Tecnomatix.Engineering;

namespace StandIn
{
    /// <summary>Reads the members of a JSON object.</summary>
    static class JsonFields
    {
        public static object Get(this Dictionary<string, object> fields, string name)
        {
            object value;
            return fields.TryGetValue(name, out value) ? value : null;
        }

        public static string Text(this Dictionary<string, object> fields, string name) { return (string)fields.Get(name); }

        public static IEnumerable<object> List(this Dictionary<string, object> fields, string name)
        {
            return ((IEnumerable)fields.Get(name) ?? new object[0]).Cast<object>();
        }

        public static double[] Numbers(this Dictionary<string, object> fields, string name)
        {
            return fields.List(name).Select(number => Convert.ToDouble(number, CultureInfo.InvariantCulture)).ToArray();
        }
    }

    /// <summary>An object of the study. Its fields stay as the cell file has them, for features to read and write.</summary>
    sealed partial class Node
    {
        public readonly Dictionary<string, object> Fields;
        public readonly string Id, Type;
        public readonly List<Node> Children = new List<Node>(0);
        public Node Parent;
        public bool Gone;
        bool written;

        public Node(Dictionary<string, object> fields)
        {
            Fields = fields;
            Id = fields.Text("id");
            Type = fields.Text("type");
            Pose = Matrix.At(fields);
        }

        public static Node Make(string id, string name, string type)
        {
            return new Node(new Dictionary<string, object> { { "id", id }, { "name", name }, { "type", type } });
        }

        public string Name
        {
            get { return Fields.Text("name"); }
            set
            {
                World.Named(Name).Remove(this);
                Fields["name"] = value;
                World.Named(value).Add(this);
            }
        }

        public bool Locked { get { return true.Equals(Fields.Get("locked")); } }

        public Node Root { get { return Parent == null ? this : Parent.Root; } }

        /// <summary>The object whose id a field holds, if it still exists.</summary>
        public Node Link(string field)
        {
            Node target;
            return World.ById.TryGetValue(Fields.Text(field) ?? "", out target) && !target.Gone ? target : null;
        }

        public void Adopt(Node child)
        {
            child.Parent = this;
            Children.Add(child);
        }

        public IEnumerable<Node> AndInside()
        {
            return new[] { this }.Concat(Children.SelectMany(child => child.AndInside()));
        }

        public void Delete()
        {
            if (Type.EndsWith("command"))
            {
                DeleteCommand();
                return;
            }
            Leave();
            Kill();
            DeleteRestOfWeld();
        }

        // From the end, where new objects are.
        public void Leave()
        {
            if (Parent != null) Parent.Children.RemoveAt(Parent.Children.LastIndexOf(this));
        }

        public void Kill()
        {
            Gone = true;
            foreach (Node child in Children) child.Kill();
        }

        /// <summary>A job's write, which goes wrong as the object's "locked" and "fault" say.</summary>
        public void Write(Action write)
        {
            World.Writing();
            if (Locked) throw World.Breach(Name + " is locked, and was written to");
            string fault = Fields.Text("fault");
            written = !written;
            if (fault == "write_fails" || fault == "write_once" && !written) throw new TxException("External component has thrown an exception.");
            if (fault != "write_ignored") write();
        }

        public Dictionary<string, object> Snapshot()
        {
            var fields = new Dictionary<string, object>(Fields);
            foreach (string link in new[] { "attached_to", "robot", "gun", "weld_point" })
                if (Link(link) == null) fields.Remove(link);
            SaveLogic(fields);
            if (Moved) Matrix.Save(Pose, fields);
            SaveRobot(fields);
            return fields;
        }
    }
}
