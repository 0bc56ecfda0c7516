// How some machines encode immediates. Targets call these by the names that LLVM's headers give
// them; what they compute is fixed by each architecture.

// Arm's 8-bit reals: a sign, an exponent from -3 to 4, and four bits of fraction. -1 for any other.
int __float8(APFloat real, EVT type, unsigned exponent_bits, unsigned fraction_bits) {
  __require(real.type == type);
  uint64_t bits = real.bitcastToAPInt().getZExtValue();
  uint64_t exponent = (bits >> fraction_bits & __low_bits(exponent_bits)) + 3 - __low_bits(exponent_bits - 1);
  if (exponent > 7 || bits & __low_bits(fraction_bits - 4))
    return -1;
  return (bits >> exponent_bits + fraction_bits & 1) << 7 | (exponent ^ 4) << 4 | bits >> fraction_bits - 4 & 15;
}
int AArch64_AM::getFP16Imm(APFloat real) { return __float8(real, MVT::f16, 5, 10); }
int AArch64_AM::getFP32Imm(APFloat real) { return __float8(real, MVT::f32, 8, 23); }
int AArch64_AM::getFP64Imm(APFloat real) { return __float8(real, MVT::f64, 11, 52); }
int ARM_AM::getFP16Imm(APFloat real) { return __float8(real, MVT::f16, 5, 10); }
int ARM_AM::getFP32Imm(APFloat real) { return __float8(real, MVT::f32, 8, 23); }
int ARM_AM::getFP64Imm(APFloat real) { return __float8(real, MVT::f64, 11, 52); }

// AArch64's logical immediates repeat an element that has one run of ones, which may wrap round.

uint64_t __repeated(uint64_t x, unsigned width) { return width == 32 ? x << 32 | x : x; }
uint64_t __run_starts(uint64_t x) { return x & ~rotl(x, 1); }

bool AArch64_AM::isLogicalImmediate(uint64_t x, unsigned width) {
  __require(width == 32 || width == 64);
  uint64_t whole = __repeated(x, width), runs = popcount(__run_starts(whole));
  return isUIntN(width, x) && has_single_bit(runs) && rotr(whole, 64 >> countr_zero(runs)) == whole;
}
// N, immr and imms.
uint64_t AArch64_AM::encodeLogicalImmediate(uint64_t x, unsigned width) {
  __require(AArch64_AM::isLogicalImmediate(x, width));
  uint64_t whole = __repeated(x, width), starts = __run_starts(whole);
  uint64_t halvings = __trailing_zeros(__popcount(starts)), size = __shift_right(64, halvings);
  uint64_t ones = __shift_right(__popcount(whole), halvings);
  return (size & 64) << 6 | (-__trailing_zeros(starts) & size - 1) << 6 | -2 * size & 63 | ones - 1;
}

// AArch64's vector immediates: a byte at the top of each word, and bytes of all zeros or all ones.
bool AArch64_AM::isAdvSIMDModImmType4(uint64_t x) { return x == __repeated(x & 0xff000000, 32); }
uint8_t AArch64_AM::encodeAdvSIMDModImmType4(uint64_t x) { return x >> 24; }
bool AArch64_AM::isAdvSIMDModImmType10(uint64_t x) { return x == (x & 0x0101010101010101) * 255ULL; }
uint8_t AArch64_AM::encodeAdvSIMDModImmType10(uint64_t x) {
  unsigned bits = 0;
  for (unsigned byte = 0; byte < 8; byte++)
    bits |= (x >> 8 * byte & 255 ? 1U : 0U) << byte;
  return bits;
}

// On both of Arm's architectures, the lowest bit of a condition inverts it.
typedef int AArch64CC::CondCode;
typedef int ARMCC::CondCodes;
int AArch64CC::getInvertedCondCode(int code) { return code ^ 1; }
int ARMCC::getOppositeCondition(unsigned code) { __require(code < 14); return code ^ 1; }

// A32: a byte, rotated right by an even count.
int ARM_AM::getSOImmVal(unsigned x) {
  for (unsigned count = 0; count < 32; count += 2)
    if (rotl(x, count) < 256)
      return count << 7 | rotl(x, count);
  return -1;
}

// T32: a byte in one of four patterns, or shifted left.
int ARM_AM::getT2SOImmVal(unsigned x) {
  unsigned low = x & 255, second = x >> 8 & 255, zeros = countl_zero(x);
  if (x == low)
    return x;
  if (x == low * 0x00010001 || x == low * 0x01010101)
    return (second ? 0x300 : 0x100) | low;
  if (x == second * 0x01000100)
    return 0x200 | second;
  return x & 0xffffff >> zeros ? -1U : zeros + 8 << 7 | x >> 24 - zeros & 127;
}

// T16: a byte, shifted left.
unsigned ARM_AM::getThumbImmValShift(unsigned x) { return x < 256 ? 0 : countr_zero(x); }
unsigned ARM_AM::getThumbImmNonShiftedVal(unsigned x) { return x >> ARM_AM::getThumbImmValShift(x); }
bool ARM_AM::isThumbImmShiftedVal(unsigned x) { return ARM_AM::getThumbImmNonShiftedVal(x) < 256; }

// PowerPC's masks: a run of ones that may wrap round, by its ends, counted from the top bit.
bool isRunOfOnes(unsigned x, unsigned &begin, unsigned &end) {
  unsigned begins = x & ~rotr(x, 1), ends = x & ~rotl(x, 1);
  bool is_run = x == UINT32_MAX || has_single_bit(begins);
  if (is_run) {
    begin = begins ? countl_zero(begins) : 0;
    end = ends ? countl_zero(ends) : 31;
  }
  return is_run;
}

// z/Architecture: whether all but one halfword, or one word, is zero.
bool SystemZ::isImmLL(uint64_t x) { return !(x & ~0xffffULL); }
bool SystemZ::isImmLH(uint64_t x) { return !(x & ~(0xffffULL << 16)); }
bool SystemZ::isImmHL(uint64_t x) { return !(x & ~(0xffffULL << 32)); }
bool SystemZ::isImmHH(uint64_t x) { return !(x & ~(0xffffULL << 48)); }
bool SystemZ::isImmLF(uint64_t x) { return Hi_32(x) == 0; }
bool SystemZ::isImmHF(uint64_t x) { return Lo_32(x) == 0; }

// AMDGPU's source modifiers.
unsigned SISrcMods::NONE = 0, SISrcMods::NEG = 1, SISrcMods::ABS = 2, SISrcMods::NEG_HI = 2,
    SISrcMods::OP_SEL_0 = 4, SISrcMods::OP_SEL_1 = 8, SISrcMods::DST_OP_SEL = 8;
