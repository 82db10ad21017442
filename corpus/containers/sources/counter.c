static int total;
int step = 3;
int last;

static __attribute__((noinline)) int doubled(int value) { return 2 * value; }

int advance(int by) {
    last = by;
    return total += doubled(by) * step;
}

int bump(int) __attribute__((alias("advance")));

__attribute__((used)) static int kept = 7;
int read_kept(void) { return kept; }

__asm__(".globl from_assembly\nfrom_assembly: ret");
