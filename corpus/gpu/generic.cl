// Built as OpenCL C 2.0, in which a pointer without an address space is generic.
typedef struct { float *data; int count; } view;
typedef struct { float lanes[20]; } row;

__attribute__((noinline)) float sum(const float *data, int count) {
  float total = 0;
  for (int i = 0; i < count; i++) total += data[i];
  return total;
}
__attribute__((noinline)) float *at(float *data, int index) { return index < 0 ? 0 : data + index; }
__attribute__((noinline)) void copy(row *to, const row *from) { *to = *from; }
static __attribute__((noinline)) void halve(view all) { *at(all.data, all.count) /= 2; }

kernel void address_spaces(global float *in, global float *out) {
  local float shared[64];
  size_t i = get_global_id(0);
  size_t lane = get_local_id(0);
  float whole;
  row first;
  copy(&first, (global row *)in);
  *at(shared, lane) = in[i];
  halve((view){shared, lane});
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  float fraction = modf(in[i], &whole);
  float spaces = (to_global(at(in, 1)) != NULL) + 2 * (to_local(at(in, 1)) != NULL);
  *at(out, i) = sum(shared, 64) + sum(in, 3) + sum(first.lanes, 20) + vload2(1, (float *)shared).y + fraction + spaces;
}

// The optimizer makes an i4 of the comparisons, and an i33 of the loop.
kernel void odd_integers(global volatile uint4 *in, global int *out) {
  uint i = get_global_id(0);
  uint4 v = in[i];
  int equal = (v.x == 1) + (v.y == 1) + (v.z == 1) + (v.w == 1);
  int triangle = 0;
  for (uint k = 0; k < i; k++) triangle += k;
  _BitInt(5) small = (_BitInt(5))i;
  _BitInt(5) third = small / (_BitInt(5))3;
  out[i] = 1000000 * equal + triangle + (small >> 1) + (small < third) + third;
}
