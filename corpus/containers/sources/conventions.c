// Windows decorates the name of a function by its calling convention and the size of its arguments.
#ifndef __i386__
#define __stdcall
#define __fastcall
#define __vectorcall
#endif

struct Five { int numbers[5]; };

int __stdcall standard(int x, char y, double z) { return x; }
int __fastcall fast(struct Five five, short y) { return y; }
struct Five __stdcall returns_five(int x) { return (struct Five){x}; }
int __vectorcall vector(int x, long long y) { return x; }
int variadic(int x, ...) { return x; }
int variable;
