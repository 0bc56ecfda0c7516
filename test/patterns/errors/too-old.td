// The types of LLVM 16 and before have only numbers.
// RUN: --print-patterns
class ValueType<int size, int value> { int Size = size; int Value = value; }
def i32 : ValueType<32, 5>;
def i64 : ValueType<64, 6>;
