using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Tecnomatix.Engineering;

namespace TxAgent
{
    /// <summary>Reaches by name what the SDK may lack, on a class or one of its interfaces. Use it on the UI thread only.</summary>
    public static class Unsure
    {
        static readonly Dictionary<Tuple<Type, string, int>, MethodInfo> known = new Dictionary<Tuple<Type, string, int>, MethodInfo>();
        static readonly Dictionary<Type, HashSet<string>> lineages = new Dictionary<Type, HashSet<string>>();

        /// <summary>A property's value, or null if there is no such property or PS does not implement it here.</summary>
        public static object Get(object item, string property) { return Ask(item, "get_" + property); }

        /// <summary>Calls a method. Without it the job fails as unsupported.</summary>
        public static object Call(object item, string method, params object[] arguments) { return Need(item.GetType(), method, arguments.Length).Invoke(item, arguments); }

        /// <summary>Sets a property. Without it the job fails as unsupported.</summary>
        public static void Set(object item, string property, object value) { Call(item, "set_" + property, new[] { value }); }

        /// <summary>Sets a property if there is one.</summary>
        public static void SetIfAny(object item, string property, object value)
        {
            if (Has(item.GetType(), "set_" + property, 1)) Set(item, property, value);
        }

        /// <summary>Gives null for any failure. Use it only where the daemon takes null for "not known".</summary>
        public static T OrNull<T>(Func<T> read) where T : class
        {
            try { return read(); }
            catch (Exception e)
            {
                Log.Write(Fault.Describe(e));
                return null;
            }
        }

        /// <summary>False only if PS says that the object was deleted.</summary>
        public static bool Exists(ITxObject item) { return item != null && !false.Equals(Ask(item, "IsValid")); }

        /// <summary>True only if PS says that the object may not be changed.</summary>
        public static bool IsLocked(object item) { return false.Equals(Get(item, "CanBeModified")); }

        /// <summary>True only if PS says that the object is a library component that is not open for modelling.</summary>
        public static bool IsClosed(object item) { return false.Equals(Get(item, "IsOpenForModeling")); }

        /// <summary>True only if PS says that the object may not be moved.</summary>
        public static bool IsFixed(object item) { return false.Equals(Ask(item, "CanLocate")); }

        /// <summary>True only if PS says that the object may not be renamed.</summary>
        public static bool KeepsName(object item) { return false.Equals(Get(item, "CanBeRenamed")); }

        /// <summary>Whether an object's class, a base class or an interface has one of these names, in any namespace.</summary>
        public static bool Is(object item, params string[] types)
        {
            if (item == null) return false;
            HashSet<string> names;
            if (!lineages.TryGetValue(item.GetType(), out names))
            {
                lineages[item.GetType()] = names = new HashSet<string>(item.GetType().GetInterfaces().Select(one => one.Name));
                for (Type type = item.GetType(); type != null; type = type.BaseType) names.Add(type.Name);
            }
            return names.Overlaps(types);
        }

        /// <summary>The objects of a list or array whose type is not known. Null is an empty one.</summary>
        public static IEnumerable<ITxObject> Objects(IEnumerable list) { return (list ?? new object[0]).Cast<ITxObject>(); }

        public static bool Has(Type type, string method, int parameters) { return Method(type, method, parameters) != null; }

        /// <summary>A class of the SDK. Without it the job fails as unsupported.</summary>
        public static Type Class(string name)
        {
            Type found = typeof(ITxObject).Assembly.GetType("Tecnomatix.Engineering." + name);
            if (found == null) throw Lacking(name);
            return found;
        }

        /// <summary>A method by its number of parameters. Without it the job fails as unsupported.</summary>
        public static MethodInfo Need(Type type, string method, int parameters)
        {
            MethodInfo found = Method(type, method, parameters);
            if (found == null) throw Lacking(type.Name + "." + method.Replace("get_", ""));
            return found;
        }

        /// <summary>An enum's constant by its name, in any case. Without it the job fails as unsupported.</summary>
        public static T Constant<T>(string name) where T : struct
        {
            T constant;
            if (!Enum.TryParse(name, true, out constant)) throw Lacking(typeof(T).Name + "." + name);
            return constant;
        }

        public static Fault Lacking(string member) { return Fault.Unsupported(Words.SdkLacks("member", member)); }

        internal static bool IsNotImplemented(Exception e)
        {
            return Fault.Unwrap(e).GetType().Name.EndsWith("NotImplementedException", StringComparison.Ordinal);
        }

        static object Ask(object item, string name)
        {
            MethodInfo method = item == null ? null : Method(item.GetType(), name, 0);
            try { return method == null ? null : method.Invoke(item, null); }
            catch (TargetInvocationException e)
            {
                if (IsNotImplemented(e)) return null;
                throw;
            }
        }

        static MethodInfo Method(Type type, string name, int parameters)
        {
            var key = Tuple.Create(type, name, parameters);
            MethodInfo method;
            if (!known.TryGetValue(key, out method))
                known[key] = method = new[] { type }.Concat(type.GetInterfaces()).SelectMany(one => one.GetMethods())
                    .FirstOrDefault(one => one.Name == name && one.GetParameters().Length == parameters);
            return method;
        }
    }
}
