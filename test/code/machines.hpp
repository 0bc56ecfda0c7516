// The helpers of builtins/machines.inc, whose headers LLVM does not install. Each one here searches
// for an encoding that the architecture decodes to the value.
#include <cmath>
#include <map>

namespace llvm {

inline int float8_of(const APFloat &real, const fltSemantics &format) {
  assert(&real.getSemantics() == &format);
  const double wanted = real.convertToDouble();
  for (int code = 0; code < 256; code++) {
    const int exponent = (code >> 4 & 3) + (code & 64 ? -3 : 1);
    if (std::ldexp((code & 128 ? -1 : 1) * (16 + code % 16) / 16.0, exponent) == wanted)
      return code;
  }
  return -1;
}

inline int getFP16Imm(const APFloat &real) { return float8_of(real, APFloat::IEEEhalf()); }
inline int getFP32Imm(const APFloat &real) { return float8_of(real, APFloat::IEEEsingle()); }
inline int getFP64Imm(const APFloat &real) { return float8_of(real, APFloat::IEEEdouble()); }

namespace AArch64_AM {
using llvm::getFP16Imm, llvm::getFP32Imm, llvm::getFP64Imm;

inline std::map<uint64_t, uint64_t> decode_logical_immediates(unsigned width) {
  std::map<uint64_t, uint64_t> codes;
  for (unsigned size = 2, mark = 0x3c; size <= width; size *= 2, mark = mark * 2 & 63)
    for (unsigned ones = 1; ones < size; ones++)
      for (unsigned turn = 0; turn < size; turn++) {
        uint64_t value = 0;
        for (unsigned bit = 0; bit < width; bit++)
          value |= uint64_t((bit + turn) % size < ones) << bit;
        codes[value] = (size == 64) << 12 | turn << 6 | mark | (ones - 1);
      }
  return codes;
}

inline const std::map<uint64_t, uint64_t> &logical_immediates(unsigned width) {
  static const auto words = decode_logical_immediates(32), doubles = decode_logical_immediates(64);
  assert(width == 32 || width == 64);
  return width == 32 ? words : doubles;
}

inline bool isLogicalImmediate(uint64_t x, unsigned width) {
  return logical_immediates(width).count(x);
}
inline uint64_t encodeLogicalImmediate(uint64_t x, unsigned width) {
  assert(isLogicalImmediate(x, width));
  return logical_immediates(width).at(x);
}

inline uint8_t encodeAdvSIMDModImmType4(uint64_t x) { return x / 0x1000000 % 256; }
inline bool isAdvSIMDModImmType4(uint64_t x) {
  return x == encodeAdvSIMDModImmType4(x) * 0x0100000001000000ULL;
}
inline uint8_t encodeAdvSIMDModImmType10(uint64_t x) {
  return x ? encodeAdvSIMDModImmType10(x / 256) * 2 + (x % 256 != 0) : 0;
}
inline bool isAdvSIMDModImmType10(uint64_t x) {
  return !x || (x % 256 % 255 == 0 && isAdvSIMDModImmType10(x / 256));
}
} // namespace AArch64_AM

namespace AArch64CC {
enum CondCode : int {};
inline CondCode getInvertedCondCode(CondCode code) {
  return CondCode(code % 2 ? code - 1 : code + 1);
}
} // namespace AArch64CC

namespace ARMCC {
enum CondCodes : int {};
inline CondCodes getOppositeCondition(CondCodes code) {
  assert(code >= 0 && code < 14);
  return CondCodes(code % 2 ? code - 1 : code + 1);
}
} // namespace ARMCC

namespace ARM_AM {
using llvm::getFP16Imm, llvm::getFP32Imm, llvm::getFP64Imm;

inline int getSOImmVal(unsigned x) {
  for (unsigned code = 0; code < 4096; code++)
    if (rotr(code % 256, code / 256 * 2) == x)
      return code;
  return -1;
}

inline int getT2SOImmVal(unsigned x) {
  static const unsigned copies[] = {1, 0x00010001, 0x01000100, 0x01010101};
  for (unsigned code = 0; code < 4096; code++)
    if (x == (code < 1024 ? code % 256 * copies[code / 256] : rotr(code % 128 + 128, code / 128)))
      return code;
  return -1;
}

inline unsigned getThumbImmValShift(unsigned x) {
  unsigned shift = 0;
  while (x > 255 && !(x >> shift & 1))
    shift++;
  return shift;
}
inline unsigned getThumbImmNonShiftedVal(unsigned x) { return x >> getThumbImmValShift(x); }
inline bool isThumbImmShiftedVal(unsigned x) { return getThumbImmNonShiftedVal(x) <= 255; }
} // namespace ARM_AM

inline bool isRunOfOnes(unsigned x, unsigned &begin, unsigned &end) {
  for (unsigned first = 0; first < 32; first++)
    for (unsigned last = first, mask = 0; last < first + 32; last++)
      if ((mask |= 0x80000000 >> last % 32) == x) {
        begin = first;
        end = last % 32;
        return true;
      }
  return false;
}

namespace SystemZ {
inline bool isImmLL(uint64_t x) { return x == uint16_t(x); }
inline bool isImmLH(uint64_t x) { return isImmLL(rotr(x, 16)); }
inline bool isImmHL(uint64_t x) { return isImmLL(rotr(x, 32)); }
inline bool isImmHH(uint64_t x) { return isImmLL(rotr(x, 48)); }
inline bool isImmLF(uint64_t x) { return x == uint32_t(x); }
inline bool isImmHF(uint64_t x) { return isImmLF(rotr(x, 32)); }
} // namespace SystemZ

namespace SISrcMods {
enum : unsigned { NONE, NEG, ABS, NEG_HI = 2, OP_SEL_0 = 4, OP_SEL_1 = 8, DST_OP_SEL = 8 };
}

} // namespace llvm
