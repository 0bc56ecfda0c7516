// What the C of a description on the prelude sees.

typedef int __character;

struct Host {};
struct DagfoldValue { GraphNode node; unsigned result; };
Host host;

int abs(int x) { return x < 0 ? -x : x; }

DagfoldValue dagfold_value(GraphNode node, unsigned result) {
  return __make<DagfoldValue>(node, result);
}

// A host may say 2 for any count above that, or the count itself.
struct UseCount { uint64_t at_most_two; };
UseCount host_use_count(Host self, DagfoldValue value) {
  return __make<UseCount>(__uses(value.node, value.result));
}
uint64_t __count_against(UseCount count, int64_t other, int64_t greatest) {
  __require(count.at_most_two < 2 || other <= greatest);
  return count.at_most_two;
}
bool bool(UseCount count) { return count.at_most_two; }
bool operator==(UseCount count, unsigned other) { return __count_against(count, other, 1) == other; }
bool operator<(UseCount count, unsigned other) { return __count_against(count, other, 2) < other; }
bool operator<=(UseCount count, unsigned other) { return __count_against(count, other, 1) <= other; }
bool operator>(UseCount count, unsigned other) { return !(count <= other); }
bool operator>=(UseCount count, unsigned other) { return !(count < other); }

// What each kind of code sees, and what it returns.

bool __node_test() { GraphNode N = __subject(); int64_t Imm = __number(N); }
bool __immediate_test() { GraphNode N = __subject(); int64_t Imm = __number(N); }
int64_t __transform() { GraphNode N = __subject(); int64_t Imm = __number(N); }
