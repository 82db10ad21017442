// Apart from the buffer kernels, because PoCL has no built-in functions under SPIR's names for images.
kernel void sample(read_only image2d_t picture, sampler_t how, global float4 *out) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  out[at.y * get_image_width(picture) + at.x] = read_imagef(picture, how, at);
}

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel __attribute__((reqd_work_group_size(8, 8, 1))) void mirror(read_only image2d_t from, write_only image2d_t to) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(to, (int2)(get_image_width(to) - 1 - at.x, at.y), read_imagef(from, nearest, at) / get_image_width(from));
}
