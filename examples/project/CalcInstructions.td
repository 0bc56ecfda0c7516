def ADDI : Instruction {
  let OutOperandList = (outs GPR:$d);
  let InOperandList = (ins GPR:$a, i32imm:$n);
  let AsmString = "addi $d, $a, $n";
  let Pattern = [(set GPR:$d, (add GPR:$a, imm:$n))];
}

def RET : Instruction {
  let InOperandList = (ins GPR:$a);
  let AsmString = "ret $a";
  let Pattern = [(ret GPR:$a)];
}
