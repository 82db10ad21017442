__bf16 first(const __bf16 *values) { return values[0]; }
