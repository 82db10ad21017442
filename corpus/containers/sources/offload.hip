__attribute__((device)) int next(int x) { return x + 1; }
