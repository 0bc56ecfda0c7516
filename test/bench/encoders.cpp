// Both sides encode the same blocks of instructions, whose operands are drawn at run time, into
// memory that is already there. encoders.py builds this.
#include "x86_mc.h"
#include <algorithm>
#include <asmjit/x86.h>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <sys/resource.h>
#include <vector>

namespace x86 = asmjit::x86;

enum { BLOCK = 12, BLOCK_BYTES = 128, REGISTERS = 6, TIMED = 12000000, RUNS = 9 };

// Each side has its own numbers for the registers, and its own way to give a scale.
struct Block {
  uint8_t r[REGISTERS], scale, shift;
  int32_t n[5];
  int64_t wide;
};

struct Work {
  std::vector<Block> ours, theirs;
  bool has_branches; // then each block is a loop, with a branch forward over its second half
};

// As in compiled code, most numbers are small.
static int32_t draw_number(std::mt19937_64 &random) {
  const uint64_t roll = random() % 10;
  return roll < 2 ? 0 : roll < 8 ? (int8_t)random() : (int32_t)random();
}

static Work draw_work(size_t count, bool has_branches) {
  static const uint8_t ours[] = {X86_REG_RAX, X86_REG_RCX, X86_REG_RDX, X86_REG_RBX,
                                 0,           X86_REG_RBP, X86_REG_RSI, X86_REG_RDI,
                                 X86_REG_R8,  X86_REG_R9,  X86_REG_R10, X86_REG_R11,
                                 X86_REG_R12, X86_REG_R13, X86_REG_R14, X86_REG_R15};
  std::mt19937_64 random(1);
  Work work = {{}, {}, has_branches};
  while (work.ours.size() < count) {
    Block block = {{}, (uint8_t)(random() % 4), (uint8_t)(1 + random() % 63), {}, 0};
    for (uint8_t &reg : block.r)
      do
        reg = random() % 16;
      while (!ours[reg]);
    for (int32_t &number : block.n)
      number = draw_number(random);
    block.wide = random() % 10 ? draw_number(random) : (int64_t)random();
    work.theirs.push_back(block);
    for (uint8_t &reg : block.r)
      reg = ours[reg];
    block.scale = 1 << block.scale;
    work.ours.push_back(block);
  }
  return work;
}

class Ours {
  std::vector<uint8_t> bytes;
  std::vector<DagfoldLabelPlace> labels;
  std::vector<DagfoldFixup> fixups;
  DagfoldCode code = {};

  void emit_first(const Block &b) {
    x86_emit_MOVE(&code, b.r[0], b.r[1]);
    x86_emit_MOVrm(&code, b.r[2], b.r[3], 0, 1, b.n[0]);
    x86_emit_ADDrr(&code, b.r[4], b.r[5]);
    x86_emit_ADDri(&code, b.r[1], b.n[1]);
    x86_emit_MOVmr(&code, b.r[0], b.r[2], b.scale, b.n[2], b.r[4]);
    x86_emit_MOVri(&code, b.r[3], b.wide);
  }

  void emit_second(const Block &b) {
    x86_emit_SHLri(&code, b.r[5], b.shift);
    x86_emit_LEA(&code, b.r[1], b.r[4], b.r[3], b.scale, b.n[3]);
    x86_emit_IMULrr(&code, b.r[2], b.r[0]);
    x86_emit_SPILL(&code, b.r[3], b.n[4]);
    x86_emit_SUBrm(&code, b.r[0], b.r[5], 0, 1, b.n[1]);
    x86_emit_XORrr(&code, b.r[5], b.r[2]);
  }

public:
  explicit Ours(size_t count) : bytes(count * BLOCK_BYTES), labels(2 * count), fixups(2 * count) {}

  __attribute__((noinline)) bool encode(const Work &work) {
    code = DagfoldCode();
    code.bytes = bytes.data();
    code.capacity = bytes.size();
    code.labels = labels.data();
    code.fixups = fixups.data();
    code.label_capacity = code.fixup_capacity = (unsigned)labels.size();
    for (const Block &b : work.ours) {
      DagfoldLabel top = {}, skip = {};
      if (work.has_branches)
        dagfold_bind(&code, top = dagfold_new_label(&code));
      emit_first(b);
      if (work.has_branches)
        x86_emit_EQrr_JUMP(&code, b.r[3], b.r[4], skip = dagfold_new_label(&code));
      emit_second(b);
      if (work.has_branches) {
        dagfold_bind(&code, skip);
        x86_emit_LTrr_JUMP(&code, b.r[1], b.r[2], top);
      }
    }
    return x86_resolve(&code);
  }

  std::vector<uint8_t> result() const { return {code.bytes, code.bytes + code.size}; }
};

class Theirs {
  asmjit::CodeHolder holder;
  x86::Assembler a;
  size_t capacity;

  void emit_first(const Block &b) {
    const auto r = [&b](int i) { return x86::gpq(b.r[i]); };
    a.mov(r(0), r(1));
    a.mov(r(2), x86::ptr(r(3), b.n[0]));
    a.add(r(4), r(5));
    a.add(r(1), b.n[1]);
    a.mov(x86::ptr(r(0), r(2), b.scale, b.n[2]), r(4));
    a.mov(r(3), b.wide);
  }

  void emit_second(const Block &b) {
    const auto r = [&b](int i) { return x86::gpq(b.r[i]); };
    a.shl(r(5), b.shift);
    a.lea(r(1), x86::ptr(r(4), r(3), b.scale, b.n[3]));
    a.imul(r(2), r(0));
    a.mov(x86::ptr(x86::rsp, b.n[4]), r(3));
    a.sub(r(0), x86::ptr(r(5), b.n[1]));
    a.xor_(r(5), r(2));
  }

  bool start() {
    holder.reset();
    return !holder.init(asmjit::Environment(asmjit::Arch::kX64)) &&
           !holder.reserveBuffer(&holder.textSection()->_buffer, capacity) && !holder.attach(&a);
  }

public:
  explicit Theirs(size_t count) : capacity(count * BLOCK_BYTES) { start(); }

  // Only a reset frees its labels. That takes time, so it is done seldom.
  __attribute__((noinline)) bool encode(const Work &work) {
    if (holder.labelCount() > 50000 ? !start() : a.setOffset(0) != asmjit::kErrorOk)
      return false;
    for (const Block &b : work.theirs) {
      asmjit::Label top, skip;
      if (work.has_branches)
        a.bind(top = a.newLabel());
      emit_first(b);
      if (work.has_branches) {
        a.cmp(x86::gpq(b.r[3]), x86::gpq(b.r[4]));
        a.short_().je(skip = a.newLabel()); // asmjit does not relax, so it must be told
      }
      emit_second(b);
      if (work.has_branches) {
        a.bind(skip);
        a.cmp(x86::gpq(b.r[1]), x86::gpq(b.r[2]));
        a.jl(top);
      }
    }
    return true;
  }

  std::vector<uint8_t> result() const { return {a.bufferData(), a.bufferPtr()}; }
};

static double user_nanoseconds() {
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return 1e9 * (double)usage.ru_utime.tv_sec + 1e3 * (double)usage.ru_utime.tv_usec;
}

// For one machine instruction.
template <typename Side> static double time_side(Side &side, const Work &work) {
  const size_t count = work.ours.size() * (BLOCK + 4 * work.has_branches), rounds = TIMED / count;
  const double start = user_nanoseconds();
  for (size_t i = 0; i < rounds; i++)
    if (!side.encode(work))
      abort();
  return (user_nanoseconds() - start) / (double)(rounds * count);
}

static bool compare(size_t count, bool has_branches) {
  const Work work = draw_work(count, has_branches);
  Ours ours(count);
  Theirs theirs(count);
  double our_best = 1e9, their_best = 1e9;
  for (int run = 0; run < RUNS; run++) {
    our_best = std::min(our_best, time_side(ours, work));
    their_best = std::min(their_best, time_side(theirs, work));
  }
  const bool agree = ours.result() == theirs.result();
  printf("%6zu  %-8s  %5.2f ns  %5.2f ns  %4.1fx  %s\n", count,
         has_branches ? "branches" : "straight", our_best, their_best, their_best / our_best,
         agree ? "same" : "DIFFERENT");
  return agree;
}

// A processor learns to predict the operands of a few blocks, but not those of many.
int main() {
  bool agree = true;
  puts("blocks  code       dagfold    asmjit  ratio  bytes");
  for (const bool has_branches : {false, true})
    for (const size_t count : {64, 16384})
      agree &= compare(count, has_branches);
  return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
