using System;
using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;

namespace TxAgent.Arms
{
    /// <summary>Moves a device outside undo, and puts it back when it is disposed. That must be before PS has its UI thread again.</summary>
    public sealed class Jog : IDisposable
    {
        public readonly Device Device;
        public readonly double[] Home;

        /// <summary>A device beyond a limit is refused, since it could not be put back there.</summary>
        public Jog(Device device)
        {
            if (device.IsBeyondLimits) throw Fault.Unsupported(Words.BeyondLimits("name", device.Name));
            Device = device;
            Home = device.Posture;
        }

        /// <summary>PS may stop a joint at its limit without a word, so this gives the values that it got to.</summary>
        public double[] Towards(double[] posture)
        {
            Device.WithPose(posture, pose => ((ITxDevice)Device.Item).CurrentPose = pose);
            return Device.Posture;
        }

        public void To(double[] posture)
        {
            if (!Reaches(posture)) throw Fault.Failed(Words.PostureRefused("name", Device.Name, "joints", Device.Spell(posture)));
        }

        bool Reaches(double[] posture) { return Towards(posture).Zip(posture, (got, wanted) => Math.Abs(got - wanted)).All(gap => gap <= Device.JointTolerance); }

        public void Dispose()
        {
            bool back = false;
            Log.Guard(() => back = Reaches(Home));
            if (back) return;
            string lost = Words.NotPutBack("name", Device.Name, "joints", Device.Spell(Home));
            Log.Write(lost); // the job may have been cancelled, and then nobody reads its answer
            throw Fault.Failed(lost);
        }

        /// <summary>Runs work with a jog for each of some devices, and puts all of them back whatever happens.</summary>
        public static void With(IList<Device> devices, Action<List<Jog>> work) { Nest(devices, new List<Jog>(), work); }

        static void Nest(IList<Device> devices, List<Jog> jogs, Action<List<Jog>> work)
        {
            if (jogs.Count == devices.Count)
            {
                work(jogs);
                return;
            }
            using (var jog = new Jog(devices[jogs.Count]))
            {
                jogs.Add(jog);
                Nest(devices, jogs, work);
            }
        }
    }
}
