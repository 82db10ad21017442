// What clang turns into intrinsics, of which SPIR allows only llvm.memcpy.
kernel void intrinsics(global const float *in, global float *out, int n) {
  int i = get_global_id(0), counts[24] = {0};
  for (int k = 0; k < n % 7 + 3; k++) counts[(i + k * 5) % 24] += k;
  __builtin_memmove(counts + 1, counts, (i % 3 + 1) * sizeof(int));
  uint h = i * 2654435761u, wrapped;
  int overflows = __builtin_add_overflow(h, h >> 1, &wrapped) + __builtin_mul_overflow((int)h >> 14, i * 64, (int *)&wrapped);
  out[i] = __builtin_fabsf(in[i]) + __builtin_floorf(in[i]) + counts[i % 24] + overflows + __builtin_popcount(h) +
           __builtin_clz(h | 1) + __builtin_ctz(h | 256) + (__builtin_bswap32(h) & 0xfff) + (h > 99999 ? h - 99999 : 0) % 16;
}
