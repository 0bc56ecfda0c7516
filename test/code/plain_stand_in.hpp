// A stand-in without LLVM, for transforms that read a constant and make an i64.
#include "test/code/bodies.hpp"

bool traps_on_all_faults;

struct SDNode : TrialNode {
  int64_t getSExtValue() const { return constant; }
};

struct SDLoc {
  SDLoc(SDNode *) {}
};

struct Made {
  TrialResult result;
};

enum class MVT { i64 };

struct {
  Made getTargetConstant(uint64_t number, SDLoc, MVT) {
    return {{true, false, int64_t(number), "i64"}};
  }
} dag, *const CurDAG = &dag;

SDNode *subject() { return static_cast<SDNode *>(trial->subject.node); }

#define COMMON_OPCODE(space, name, number)
#define BEGIN_GETTERS
#define END_GETTERS
