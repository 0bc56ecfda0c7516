// LLVM's value types, and its integers and reals of up to 64 bits. MVT::i32 and the like come from
// the description.

typedef EVT MVT;

// The flags are a DagfoldType's.
bool EVT::isInteger(EVT self) { return __type_flags(self) & 1; }
bool EVT::isFloatingPoint(EVT self) { return __type_flags(self) & 2; }
bool EVT::isVector(EVT self) { return __type_flags(self) & 4; }
bool EVT::isScalableVector(EVT self) { return self.isVector() && __type_flags(self) & 8; }
bool EVT::isFixedLengthVector(EVT self) { return self.isVector() && !self.isScalableVector(); }
bool EVT::isScalarInteger(EVT self) { return self.isInteger() && !self.isVector(); }
EVT EVT::getSimpleVT(EVT self) { return self; }
EVT EVT::getScalarType(EVT self) { return __type_element(self); }
EVT EVT::getVectorElementType(EVT self) { __require(self.isVector()); return self.getScalarType(); }

uint64_t EVT::getSizeInBits(EVT self) {
  __require(__type_bits(self) != 0 && !(__type_flags(self) & 8));
  return __type_bits(self);
}
uint64_t EVT::getFixedSizeInBits(EVT self) { return self.getSizeInBits(); }
uint64_t EVT::getScalarSizeInBits(EVT self) { return self.getScalarType().getSizeInBits(); }
uint64_t EVT::getStoreSize(EVT self) { return (self.getSizeInBits() + 7) / 8; }
unsigned EVT::getVectorNumElements(EVT self) {
  return self.getSizeInBits() / self.getVectorElementType().getSizeInBits();
}
bool EVT::bitsLT(EVT self, EVT other) { return self.getSizeInBits() < other.getSizeInBits(); }
bool EVT::bitsGT(EVT self, EVT other) { return other.bitsLT(self); }
bool EVT::bitsLE(EVT self, EVT other) { return !other.bitsLT(self); }
bool EVT::bitsGE(EVT self, EVT other) { return !self.bitsLT(other); }

EVT MVT::getIntegerVT(unsigned bits) {
  __require(bits == 8 || bits == 16 || bits == 32 || bits == 64);
  return bits == 8 ? MVT::i8 : bits == 16 ? MVT::i16 : bits == 32 ? MVT::i32 : MVT::i64;
}

// APInt. The bits are zero-extended.

struct APInt { uint64_t bits; unsigned width; };

APInt __ap_int(unsigned width, uint64_t bits) {
  __require(width - 1 < 64);
  return __make<APInt>(bits & __low_bits(width), width);
}
APInt APInt(unsigned width, uint64_t bits) {
  __require(isUIntN(width, bits));
  return __ap_int(width, bits);
}

unsigned APInt::getBitWidth(APInt self) { return self.width; }
uint64_t APInt::getZExtValue(APInt self) { return self.bits; }
int64_t APInt::getSExtValue(APInt self) { return __extend(self.bits, self.width); }

APInt APInt::trunc(APInt self, unsigned width) {
  __require(width <= self.width);
  return __ap_int(width, self.bits);
}
APInt APInt::zext(APInt self, unsigned width) {
  __require(width >= self.width);
  return __ap_int(width, self.bits);
}
APInt APInt::sext(APInt self, unsigned width) {
  __require(width >= self.width);
  return __ap_int(width, self.getSExtValue());
}
APInt APInt::concat(APInt self, APInt low) {
  return __ap_int(self.width + low.width, __shift_left(self.bits, low.width) | low.bits);
}
APInt APInt::shl(APInt self, unsigned count) {
  __require(count <= self.width);
  return __ap_int(self.width, count < 64 ? __shift_left(self.bits, count) : 0);
}
APInt APInt::shl(APInt self, APInt count) {
  return self.shl(count.bits < self.width ? count.bits : self.width);
}
APInt APInt::lshr(APInt self, unsigned count) {
  __require(count <= self.width);
  return __ap_int(self.width, count < 64 ? __shift_right(self.bits, count) : 0);
}

APInt operator-(APInt a) { return __ap_int(a.width, -a.bits); }
APInt operator~(APInt a) { return __ap_int(a.width, ~a.bits); }
APInt operator+(APInt a, uint64_t b) { return __ap_int(a.width, a.bits + b); }
APInt operator-(APInt a, uint64_t b) { return __ap_int(a.width, a.bits - b); }
APInt operator&(APInt a, uint64_t b) { return __ap_int(a.width, a.bits & b); }
APInt operator|(APInt a, uint64_t b) { return __ap_int(a.width, a.bits | b); }
APInt operator^(APInt a, uint64_t b) { return __ap_int(a.width, a.bits ^ b); }
bool operator==(APInt a, uint64_t b) { return a.bits == b; }
bool operator==(APInt a, APInt b) { __require(a.width == b.width); return a.bits == b.bits; }

bool APInt::ult(APInt self, uint64_t other) { return self.bits < other; }
bool APInt::ule(APInt self, uint64_t other) { return self.bits <= other; }
bool APInt::ugt(APInt self, uint64_t other) { return self.bits > other; }
bool APInt::uge(APInt self, uint64_t other) { return self.bits >= other; }
bool APInt::slt(APInt self, int64_t other) { return self.getSExtValue() < other; }
bool APInt::sgt(APInt self, int64_t other) { return self.getSExtValue() > other; }
bool APInt::sle(APInt self, int64_t other) { return !self.sgt(other); }
bool APInt::sge(APInt self, int64_t other) { return !self.slt(other); }

bool APInt::isZero(APInt self) { return self.bits == 0; }
bool APInt::isOne(APInt self) { return self.bits == 1; }
bool APInt::isAllOnes(APInt self) { return self.getSExtValue() == -1; }
bool APInt::isNegative(APInt self) { return self.slt(0); }
bool APInt::isNonNegative(APInt self) { return self.sge(0); }
bool APInt::isIntN(APInt self, unsigned bits) { return isUIntN(bits, self.bits); }
bool APInt::isSignedIntN(APInt self, unsigned bits) { return bits && isIntN(bits, self.getSExtValue()); }
bool APInt::isPowerOf2(APInt self) { return isPowerOf2_64(self.bits); }
bool APInt::isMask(APInt self) { return isMask_64(self.bits); }
bool APInt::isShiftedMask(APInt self) { return isShiftedMask_64(self.bits); }
unsigned APInt::popcount(APInt self) { return popcount(self.bits); }
unsigned APInt::getActiveBits(APInt self) { return bit_width(self.bits); }
unsigned APInt::logBase2(APInt self) { return Log2_64(self.bits); }
unsigned APInt::countl_zero(APInt self) { return self.width - self.getActiveBits(); }
unsigned APInt::countr_zero(APInt self) { return self.bits ? countr_zero(self.bits) : self.width; }
unsigned APInt::countl_one(APInt self) { return (~self).countl_zero(); }
unsigned APInt::countr_one(APInt self) { return countr_one(self.bits); }

// APFloat. Past 64 bits, a host gives the value as a double.

struct APFloat { uint64_t bits; EVT type; };
struct fltSemantics { EVT type; };

double operator+(double x) { return x; }
double operator-(double x) { return __make<double>(x.bits ^ 1ULL << 63); }
double double(auto x) {
  __require(x < 0 ? x >= INT32_MIN : x <= INT32_MAX);
  unsigned top = Log2_64(llabs(x));
  uint64_t fraction = __shift_left(llabs(x), 52 - top) & __low_bits(52);
  return __make<double>(x ? (uint64_t)(x < 0) << 63 | (uint64_t)(1023 + top) << 52 | fraction : 0);
}

unsigned __float_width(EVT type) { return __type_bits(type) < 64 ? __type_bits(type) : 64; }
unsigned __fraction_bits(EVT type) {
  return type == MVT::f16 ? 10 : type == MVT::bf16 ? 7 : type == MVT::f32 ? 23 : 52;
}
unsigned __exponent_bits(EVT type) { return __float_width(type) - 1 - __fraction_bits(type); }
uint64_t __fraction(APFloat x) { return x.bits & __low_bits(__fraction_bits(x.type)); }
uint64_t __magnitude(APFloat x) { return x.bits & __low_bits(__float_width(x.type) - 1); }
uint64_t __infinity(EVT type) {
  return __shift_left(__low_bits(__exponent_bits(type)), __fraction_bits(type));
}

bool APFloat::isNegative(APFloat self) { return self.bits != __magnitude(self); }
bool APFloat::isZero(APFloat self) { return __magnitude(self) == 0; }
bool APFloat::isPosZero(APFloat self) { return self.bits == 0; }
bool APFloat::isNegZero(APFloat self) { return self.isZero() && self.isNegative(); }
bool APFloat::isNaN(APFloat self) { return __magnitude(self) > __infinity(self.type); }
bool APFloat::isInfinity(APFloat self) { return __magnitude(self) == __infinity(self.type); }
bool APFloat::isPosInfinity(APFloat self) { return self.bits == __infinity(self.type); }
bool APFloat::isNegInfinity(APFloat self) { return self.isInfinity() && self.isNegative(); }

APInt APFloat::bitcastToAPInt(APFloat self) { return __ap_int(__type_bits(self.type), self.bits); }

// Only for a number that every format holds without rounding.
bool APFloat::isExactlyValue(APFloat self, double x) {
  uint64_t sign = __shift_left(x.bits >> 63, __float_width(self.type) - 1);
  if (x.bits << 1 == 0)
    return self.bits == sign;
  int exponent = (int)(x.bits >> 52 & 0x7ff) - 1023;
  __require(exponent >= -14 && exponent <= 15 && !(x.bits & __low_bits(45)));
  unsigned fraction_bits = __fraction_bits(self.type);
  uint64_t biased = __low_bits(__exponent_bits(self.type) - 1) + exponent;
  return self.bits == (sign | __shift_left(biased, fraction_bits) |
                       __shift_right(x.bits & __low_bits(52), 52 - fraction_bits));
}
bool APFloat::isExactlyValue(APFloat self, auto x) { return self.isExactlyValue(double(x)); }

int APFloat::getExactLog2Abs(APFloat self) {
  unsigned fraction_bits = __fraction_bits(self.type);
  uint64_t biased = __shift_right(__magnitude(self), fraction_bits);
  uint64_t bias = __low_bits(__exponent_bits(self.type) - 1);
  if (biased == 0 && has_single_bit(__fraction(self)))
    return 1 - bias - fraction_bits + Log2_64(__fraction(self));
  return biased && !__fraction(self) && !self.isInfinity() ? (int)(biased - bias) : INT_MIN;
}

fltSemantics APFloat::getSemantics(APFloat self) { return __make<fltSemantics>(self.type); }
fltSemantics APFloat::IEEEhalf() { return __make<fltSemantics>(MVT::f16); }
fltSemantics APFloat::BFloat() { return __make<fltSemantics>(MVT::bf16); }
fltSemantics APFloat::IEEEsingle() { return __make<fltSemantics>(MVT::f32); }
fltSemantics APFloat::IEEEdouble() { return __make<fltSemantics>(MVT::f64); }
bool operator==(fltSemantics a, fltSemantics b) { return a.type == b.type; }

// A real that has been converted can be compared with a literal, and nothing more.
struct ConvertedReal { uint64_t bits; EVT type; };
ConvertedReal APFloat::convertToDouble(APFloat self) {
  __require(__type_bits(self.type) <= 64);
  return __make<ConvertedReal>(self.bits, self.type);
}
ConvertedReal APFloat::convertToFloat(APFloat self) {
  __require(__type_bits(self.type) <= 32);
  return self.convertToDouble();
}
bool operator==(ConvertedReal a, double b) {
  APFloat real = __make<APFloat>(a.bits, a.type);
  return b.bits << 1 ? real.isExactlyValue(b) : real.isZero();
}
