// What libNVVM ignores, rejects or miscompiles unless it is lowered.
// Every kernel has the signature (const float *in, float *out, int n) and runs as 4 blocks of 256 threads.
#define KERNEL extern "C" __attribute__((global)) void
#define SHARED __attribute__((shared))
#define LANE __nvvm_read_ptx_sreg_tid_x()
#define BLOCK __nvvm_read_ptx_sreg_ctaid_x()
#define INDEX (BLOCK * __nvvm_read_ptx_sreg_ntid_x() + LANE)
#define WARP 0xffffffffu

KERNEL __attribute__((launch_bounds(256, 2))) bounded(const float *in, float *out, int n) { out[INDEX] = in[INDEX] + n; }

KERNEL warp(const float *in, float *out, int n) {
  float sum = in[INDEX];
  for (int step = 16; step; step /= 2) sum += __nvvm_shfl_sync_bfly_f32(WARP, sum, step, 31);
  unsigned positive = __nvvm_vote_ballot_sync(WARP, in[INDEX] > 0);
  __nvvm_bar_warp_sync(WARP);
  out[INDEX] = sum + __builtin_popcount(positive) + __nvvm_shfl_sync_idx_i32(WARP, LANE, 3, 31);
}
KERNEL barriers(const float *in, float *out, int n) {
  static SHARED float part[256];
  part[LANE] = in[INDEX];
  __nvvm_barrier_sync_cnt(1, 256);
  int count = __nvvm_bar0_popc(in[INDEX] > 0), any = __nvvm_bar0_or(LANE == 7), all = __nvvm_bar0_and(LANE != 7);
  __nvvm_bar_sync(2);
  out[INDEX] = part[255 - LANE] + count + 1000 * any + 2000 * all;
}
KERNEL ordered(const float *in, float *out, int n) {
  static SHARED int lock, total;
  static SHARED unsigned wrapped;
  static SHARED double wide;
  static SHARED float flag;
  if (LANE == 0) lock = total = wrapped = wide = flag = 0;
  __syncthreads();
  if (LANE % 32 == 0) {
    for (int open = 0; !__atomic_compare_exchange_n(&lock, &open, 1, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);) open = 0;
    total += LANE;
    __atomic_store_n(&lock, 0, __ATOMIC_RELEASE);
  }
  __nvvm_atom_inc_gen_ui(&wrapped, 99);
  __atomic_fetch_add(&wide, 0.5, __ATOMIC_SEQ_CST);
  __atomic_fetch_sub(&flag, 1.0f, __ATOMIC_RELAXED);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  __syncthreads();
  out[INDEX] = __atomic_load_n(&total, __ATOMIC_ACQUIRE) + wrapped + wide + flag;
}
KERNEL narrow(const float *in, float *out, int n) {
  static SHARED unsigned char bytes[4];
  static SHARED short halves[2];
  static SHARED int bits, scoped;
  if (LANE == 0) bytes[0] = bytes[1] = bytes[2] = bytes[3] = halves[0] = halves[1] = bits = scoped = 0;
  __syncthreads();
  __atomic_fetch_add(&bytes[LANE & 3], 5, __ATOMIC_RELAXED);
  __atomic_fetch_sub(&halves[LANE & 1], 1, __ATOMIC_RELAXED);
  __atomic_fetch_nand(&bits, -1, __ATOMIC_RELAXED);
  __nvvm_atom_cta_add_gen_i(&scoped, 2);
  __syncthreads();
  out[INDEX] = bytes[LANE & 3] + halves[LANE & 1] + bits + scoped;
}
KERNEL assembly(const float *in, float *out, int n) {
  unsigned lane;
  float twice;
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
  asm("add.f32 %0, %1, %1;" : "=f"(twice) : "f"(__nvvm_ldg_f(in + INDEX)));
  out[INDEX] = twice + lane;
}
KERNEL math(const float *in, float *out, int n) {
  float x = in[INDEX], size = __builtin_fabsf(x) + 1;
  out[INDEX] = __builtin_sinf(x) + __builtin_cos(x) + __builtin_expf(x) + __builtin_logf(size) + __builtin_powf(size, x) +
               __builtin_sqrtf(size) + __builtin_floorf(x) + __builtin_roundf(x) + __builtin_truncf(x) +
               __builtin_copysignf(2, x) + __builtin_fmaxf(x, 0) + __builtin_fmaf(x, x, 1) + __builtin_fmodf(x, 0.75f) +
               __builtin_ldexpf(x, LANE & 3) + __builtin_tanhf(x) + __nvvm_ex2_approx_f(x) + __nvvm_fabs_f(x);
}
KERNEL integers(const float *in, float *out, int n) {
  unsigned h = INDEX * 2654435761u, sum;
  unsigned long long product = (unsigned __int128)(h * 0x100000001ull) * 0x9e3779b97f4a7c15ull >> 64;
  int overflows = __builtin_add_overflow(h, 0x80000000u, &sum) + __builtin_mul_overflow(h, 3u, &sum);
  out[INDEX] = __builtin_clz(h | 1) + __builtin_ctz(h | 256) + (__builtin_bswap32(h) & 255) +
               (__builtin_bitreverse32(h) & 255) + __builtin_abs((int)LANE - 100) + overflows + (product & 255);
}
