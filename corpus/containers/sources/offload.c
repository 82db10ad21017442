void set(int *p) {
#pragma omp target map(p[0:1])
    *p = 1;
}
