// LLVM's description, unchanged. The printer needs the names of the control and status registers,
// which LLVM keeps in a table of their own, so they are made registers here.
include "RISCV.td"

defvar usual = !filter(csr, !instances<SysReg>(),
                       !and(!not(!or(csr.isRV32Only, csr.isAltName, csr.isDeprecatedName)),
                            !not(!match(csr.FeaturesRequired, "Feature"))));

foreach csr = usual in
  def CSR_#csr.EnumName : Register<csr.Name> {
    let HWEncoding{11-0} = csr.Encoding;
  }

let isAllocatable = false in
def CSR : RegisterClass<"RISCV", [i64], 64,
                        !dag(add, !foreach(csr, usual, !cast<Register>("CSR_"#csr.EnumName)), ?)>;
