// The built-ins are definitions in the language that they extend, so each is written once for all
// who use formulas: the selector, --explain and --check. These are the ones that C and C++ share.
//
// Only here can code use the members of a struct, and these:
//   __require(condition)     the behaviour is undefined unless it holds
//   __make<Struct>(members)
//   __popcount(x), ...       the operations that formula.h names; each returns a uint64_t, a bool,
//                            or a GraphNode, EVT, NodeOpcode or NodeCondition
// `auto` takes any argument as it is, and `T` is the one type parameter that a template may have.
// The first overload that fits is called, and no argument but an integer is converted.

struct double { uint64_t bits; };
struct String { uint64_t unused; };
typedef uint64_t size_t;

template <typename T> T __make() {}

bool false = 0, true = 1;
bool bool(String text) { return true; }
void assert(bool condition) { __require(condition); }

int INT8_MIN = -128, INT16_MIN = -32768, INT32_MIN = -2147483647 - 1, INT_MIN = INT32_MIN;
int INT8_MAX = 127, INT16_MAX = 32767, INT32_MAX = 2147483647, INT_MAX = INT32_MAX;
int UINT8_MAX = 255, UINT16_MAX = 65535;
unsigned UINT32_MAX = -1, UINT_MAX = -1;
int64_t INT64_MAX = 9223372036854775807, INT64_MIN = ~INT64_MAX;
uint64_t UINT64_MAX = -1;
int INT32_C(int x) { return x; }
unsigned UINT32_C(unsigned x) { return x; }
int64_t INT64_C(int64_t x) { return x; }
uint64_t UINT64_C(uint64_t x) { return x; }

int64_t llabs(int64_t x) { return x < 0 ? -x : x; }

int __builtin_popcount(unsigned x) { return __popcount(x); }
int __builtin_popcountll(uint64_t x) { return __popcount(x); }
int __builtin_ctzll(uint64_t x) { __require(x != 0); return __trailing_zeros(x); }
int __builtin_clzll(uint64_t x) { __require(x != 0); return __leading_zeros(x); }
int __builtin_ctz(unsigned x) { return __builtin_ctzll(x); }
int __builtin_clz(unsigned x) { return __builtin_clzll(x) - 32; }
