// LLVM's functions on integers, and those of the standard library that go with them.

typedef int8_t __character;

struct Null {};
Null nullptr;
void llvm_unreachable(auto message) { __require(false); }

auto std::abs(auto x) { return x < 0 ? -x : +x; }
auto std::min(auto a, auto b) { return b < a ? b : a; }
auto std::max(auto a, auto b) { return a < b ? b : a; }
int8_t std::numeric_limits<int8_t>::min() { return INT8_MIN; }
int8_t std::numeric_limits<int8_t>::max() { return INT8_MAX; }
int16_t std::numeric_limits<int16_t>::min() { return INT16_MIN; }
int16_t std::numeric_limits<int16_t>::max() { return INT16_MAX; }
int32_t std::numeric_limits<int32_t>::min() { return INT32_MIN; }
int32_t std::numeric_limits<int32_t>::max() { return INT32_MAX; }
int64_t std::numeric_limits<int64_t>::min() { return INT64_MIN; }
int64_t std::numeric_limits<int64_t>::max() { return INT64_MAX; }
uint16_t std::numeric_limits<uint16_t>::max() { return -1; }
uint32_t std::numeric_limits<uint32_t>::max() { return -1; }
uint64_t std::numeric_limits<uint64_t>::max() { return -1; }

// Masks

uint64_t __low_bits(unsigned count) { return count >= 64 ? UINT64_MAX : __shift_left(1, count) - 1; }

template <typename T> T maskTrailingOnes(unsigned count) {
  __require(count <= 8 * sizeof(T));
  return __low_bits(count);
}
template <typename T> T maskTrailingZeros(unsigned count) { return ~maskTrailingOnes<T>(count); }
template <typename T> T maskLeadingZeros(unsigned count) {
  return maskTrailingOnes<T>(8 * sizeof(T) - count);
}
template <typename T> T maskLeadingOnes(unsigned count) { return ~maskLeadingZeros<T>(count); }

uint32_t Lo_32(uint64_t x) { return x; }
uint32_t Hi_32(uint64_t x) { return x >> 32; }
uint64_t Make_64(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }

// Ranges

int64_t SignExtend64(uint64_t x, unsigned bits) {
  __require(bits <= 64);
  return bits ? __extend(x, bits) : 0;
}
int32_t SignExtend32(uint32_t x, unsigned bits) { __require(bits <= 32); return SignExtend64(x, bits); }
template <unsigned bits> int64_t SignExtend64(uint64_t x) { return SignExtend64(x, bits); }
template <unsigned bits> int32_t SignExtend32(uint32_t x) { return SignExtend32(x, bits); }

bool isUIntN(unsigned bits, uint64_t x) { return bits >= 64 || x <= __low_bits(bits); }
bool isIntN(unsigned bits, int64_t x) {
  if (bits == 0 || bits >= 64)
    return bits || x == 0;
  int64_t greatest = __low_bits(bits - 1);
  return x >= ~greatest && x <= greatest;
}
template <unsigned bits> bool isUInt(uint64_t x) { return isUIntN(bits, x); }
template <unsigned bits> bool isInt(int64_t x) { return isIntN(bits, x); }
template <unsigned bits, unsigned shift> bool isShiftedUInt(uint64_t x) {
  return isUIntN(bits + shift, x) && !(x & __low_bits(shift));
}
template <unsigned bits, unsigned shift> bool isShiftedInt(int64_t x) {
  return isIntN(bits + shift, x) && !(x & __low_bits(shift));
}

// Counts. These take unsigned types of any size.

int popcount(auto x) { return __popcount(x); }
int countl_zero(auto x) { return __leading_zeros(x) - (64 - 8 * sizeof(x)); }
int countr_zero(auto x) { return sizeof(x) == 8 || x ? __trailing_zeros(x) : 8 * sizeof(x); }
int countl_one(auto x) { x = ~x; return countl_zero(x); }
int countr_one(auto x) { return __trailing_zeros(~(uint64_t)x); }
int bit_width(auto x) { return 64 - __leading_zeros(x); }
bool has_single_bit(auto x) { return x && !(x & (uint64_t)x - 1); }
auto rotr(auto x, unsigned count) {
  count %= 8 * sizeof(x);
  x = __shift_right(x, count) | __shift_left(x, 8 * sizeof(x) - count);
  return x;
}
auto rotl(auto x, unsigned count) { return rotr(x, -count); }

unsigned Log2_64(uint64_t x) { return 63 - __leading_zeros(x); }
unsigned Log2_32(uint32_t x) { return Log2_64(x); }
unsigned Log2_64_Ceil(uint64_t x) { return bit_width(x - 1); }
unsigned Log2_32_Ceil(uint32_t x) { return bit_width(x - 1); }

// Patterns of bits

bool isPowerOf2_64(uint64_t x) { return has_single_bit(x); }
bool isPowerOf2_32(uint32_t x) { return has_single_bit(x); }
bool isMask_64(uint64_t x) { return x && !(x & x + 1); }
bool isMask_32(uint32_t x) { return isMask_64(x); }
// Adding the lowest bit carries through one run of ones, and clears it.
bool isShiftedMask_64(uint64_t x) { return x && !(x & x + (x & -x)); }
bool isShiftedMask_32(uint32_t x) { return isShiftedMask_64(x); }
bool isShiftedMask_64(uint64_t x, unsigned &start, unsigned &length) {
  if (isShiftedMask_64(x)) {
    start = countr_zero(x);
    length = popcount(x);
  }
  return isShiftedMask_64(x);
}
bool isShiftedMask_32(uint32_t x, unsigned &start, unsigned &length) {
  return isShiftedMask_64(x, start, length);
}

// An Align and a TypeSize are their numbers.

typedef uint64_t Align;
typedef uint64_t TypeSize;
uint64_t uint64_t::value(uint64_t self) { return self; }
uint64_t uint64_t::getFixedValue(uint64_t self) { return self; }
