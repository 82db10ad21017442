// One source of evidence about a pointee for each function.
struct Node { Node *next; double *weights; };
namespace geometry { struct Box { int width, height; int area() const; }; }

void by_name(const float *, geometry::Box &, short **);
int geometry::Box::area() const { return width * height; }

extern "C" {
double by_field(Node *node) { return node->weights[3]; }
void by_store(long long *out) { *out = 1; }
void by_callee(long long *out) { by_store(out); }
void by_nothing(Node *, void (*)(Node *)) {}
void by_caller(int *);
void by_callers(void *), free(void *);
void disagrees(Node *node, double number) { by_callers(&number); by_callers(&node->next[1]); free(&node->weights[1]); }
void calls(geometry::Box *box) { int local; by_caller(&local); by_name(nullptr, *box, nullptr); }
}
