using System;

namespace TxAgent
{
    /// <summary>Many numbers cross as base64 of their bytes.</summary>
    public static class Packed
    {
        public static double[] Numbers(string text)
        {
            byte[] bytes = Convert.FromBase64String(text);
            var numbers = new double[bytes.Length / sizeof(double)];
            Buffer.BlockCopy(bytes, 0, numbers, 0, bytes.Length);
            return numbers;
        }

        /// <summary>Takes doubles or floats.</summary>
        public static string Text(Array numbers)
        {
            var bytes = new byte[Buffer.ByteLength(numbers)];
            Buffer.BlockCopy(numbers, 0, bytes, 0, bytes.Length);
            return Convert.ToBase64String(bytes);
        }
    }
}
