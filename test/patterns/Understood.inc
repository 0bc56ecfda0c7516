// Machine.inc, with what it takes to write features and constants as LLVM's targets do.
include "Machine.inc"

class SubtargetFeature<string name, list<SubtargetFeature> implies = []> {
  string Name = name;
  string FieldName = "Has" # !toupper(name);
  string Value = "true";
  list<SubtargetFeature> Implies = implies;
}

class Immediate<code test, ValueType type = i32> : Operand<type>, PatFrag<(ops), (type imm)> {
  code ImmediateCode = test;
}

class Arithmetic<string value> : SDNodeXForm<
    "int64_t x = N->getSExtValue(); return CurDAG->getSignedTargetConstant(" # value #
    ", SDLoc(N), N->getValueType(0));">;

class Taking<Operand operand> : Instruction<(outs Word:$d), (ins Word:$a, operand:$n)>;
