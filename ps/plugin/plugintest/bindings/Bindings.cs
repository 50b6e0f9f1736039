using System;
using System.CodeDom;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Microsoft.CSharp;

/// <summary>
/// Prints, for each assembly named, the SDK members and types that its metadata refers to: the
/// assembly, the name as the page of SDK members has it, and the signature.
/// </summary>
static class Bindings
{
    const int TypeReferences = 0x01000000, MemberReferences = 0x0A000000;
    const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    static void Main(string[] files)
    {
        foreach (string file in files)
        {
            Module module = Assembly.LoadFrom(file).ManifestModule;
            var overridden = module.GetTypes().SelectMany(type => type.GetMethods(Declared)).Select(method => method.GetBaseDefinition());
            var members = Table(module, MemberReferences).Concat(overridden).Where(member => IsOfSdk(member.DeclaringType));
            var types = Table(module, TypeReferences).OfType<Type>().Where(IsOfSdk).Select(type => type.Name + "\tTYPE " + NameOf(type));
            foreach (string name in members.Select(member => Spell(member) + "\t" + Signature(member)).Concat(types).Distinct())
                Console.WriteLine(Path.GetFileNameWithoutExtension(file) + "\t" + name);
        }
    }

    // Generic code refers to members by its own type parameters, for which any class will do here.
    static IEnumerable<MemberInfo> Table(Module module, int table)
    {
        Type[] any = Enumerable.Repeat(typeof(object), 8).ToArray();
        for (int row = 1; ; row++)
        {
            MemberInfo member;
            try { member = module.ResolveMember(table + row, any, any); }
            catch (ArgumentOutOfRangeException) { yield break; }
            yield return member;
        }
    }

    static bool IsOfSdk(Type type) { return type != null && type.Assembly.GetName().Name.StartsWith("Tecnomatix"); }

    static string Signature(MemberInfo member)
    {
        string name = NameOf(member.DeclaringType) + "::" + member.Name;
        var method = member as MethodBase;
        if (method == null) return name + " field " + NameOf(((FieldInfo)member).FieldType);
        string parameters = string.Join(", ", method.GetParameters().Select(parameter => NameOf(parameter.ParameterType)));
        Type result = method.IsConstructor ? typeof(void) : ((MethodInfo)method).ReturnType;
        return name + "(" + parameters + ") : " + NameOf(result) + (method.IsStatic ? " static" : "");
    }

    static string NameOf(Type type)
    {
        if (type.IsByRef) return "ref " + NameOf(type.GetElementType());
        if (type.IsArray) return NameOf(type.GetElementType()) + "[]";
        if (type == typeof(IntPtr)) return "IntPtr";
        string name = new CSharpCodeProvider().GetTypeOutput(new CodeTypeReference(type));
        return name.Replace("Tecnomatix.Engineering.", "");
    }

    static string Spell(MemberInfo member)
    {
        string type = member.DeclaringType.Name;
        var method = member as MethodBase;
        if (method == null) return type + "." + member.Name;
        string parameters = "(" + string.Join(", ", method.GetParameters().Select(p => (p.IsOut ? "out " : "") + p.ParameterType.Name.TrimEnd('&'))) + ")";
        if (method.IsConstructor) return "new " + type + parameters;
        if (!method.IsSpecialName || method.Name.StartsWith("op_")) return type + "." + method.Name + parameters;
        string[] accessor = method.Name.Split(new[] { '_' }, 2);
        return type + "." + accessor[1] + (accessor[0] == "get" ? "" : " {" + accessor[0] + "}");
    }
}
