// Short names for common shapes: negations, comparisons, loads and stores.

def not : PatFrag<(ops node:$value), (xor node:$value, -1)>;
def ineg : PatFrag<(ops node:$value), (sub 0, node:$value)>;

//--- Comparisons: a code such as SETLT, and a fragment such as (setlt a, b), for each.

class CondCode;

// On integers, U means unsigned. On floating point, O is false and U true if either side is NaN.
foreach relation = ["EQ", "NE", "LT", "LE", "GT", "GE",
                    "UEQ", "UNE", "ULT", "ULE", "UGT", "UGE", "UO",
                    "OEQ", "ONE", "OLT", "OLE", "OGT", "OGE", "O"] in {
  def SET#relation : CondCode;
  def "set" # !tolower(relation)
      : PatFrag<(ops node:$left, node:$right),
                (setcc node:$left, node:$right, !cast<CondCode>("SET" # relation))>;
}

//--- Loads and stores

// An access like `wider`, narrowed by the fields that the def sets.
let IsLoad = true in
class LoadFrag<SDPatternOperator wider> : PatFrag<(ops node:$address), (wider node:$address)>;

let IsStore = true in
class StoreFrag<SDPatternOperator wider>
    : PatFrag<(ops node:$value, node:$address), (wider node:$value, node:$address)>;

// Unindexed: the access does not also update its address register.
let IsUnindexed = true in {
  def unindexedload : LoadFrag<ld>;
  def unindexedstore : StoreFrag<st>;
}

def load : LoadFrag<unindexedload> { let IsNonExtLoad = true; }
def extload : LoadFrag<unindexedload> { let IsAnyExtLoad = true; }
def sextload : LoadFrag<unindexedload> { let IsSignExtLoad = true; }
def zextload : LoadFrag<unindexedload> { let IsZeroExtLoad = true; }
def store : StoreFrag<unindexedstore> { let IsTruncStore = false; }
def truncstore : StoreFrag<unindexedstore> { let IsTruncStore = true; }

// The suffix is the type in memory: sextloadi8, truncstorei16, extloadf32.
foreach type = [i1, i8, i16, i32, f16, f32] in
  let MemoryVT = type in {
    def extload#type : LoadFrag<extload>;
    if !gt(type.Size, 1) then
      def truncstore#type : StoreFrag<truncstore>;
    if type.isInteger then {
      def sextload#type : LoadFrag<sextload>;
      def zextload#type : LoadFrag<zextload>;
    }
  }

//--- Atomic accesses of one width: atomic_load_nonext_32, atomic_store_32, atomic_swap_i32.

let IsAtomic = true in {
  let IsNonExtLoad = true in
  def atomic_load_nonext : PatFrag<(ops node:$address), (atomic_load node:$address)>;

  foreach type = [i8, i16, i32, i64] in
    let MemoryVT = type in {
      def atomic_load_nonext_#type.Size
          : PatFrag<(ops node:$address), (atomic_load_nonext node:$address)>;
      def atomic_store_#type.Size
          : PatFrag<(ops node:$value, node:$address), (atomic_store node:$value, node:$address)>;
      def atomic_cmp_swap_#type
          : PatFrag<(ops node:$address, node:$expected, node:$value),
                    (atomic_cmp_swap node:$address, node:$expected, node:$value)>;
      foreach update = [atomic_swap, atomic_load_add, atomic_load_sub, atomic_load_and,
                        atomic_load_or, atomic_load_xor] in
        def update#"_"#type
            : PatFrag<(ops node:$address, node:$value), (update node:$address, node:$value)>;
    }
}
