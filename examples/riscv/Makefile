# usage: make LLVM=PATH/llvm [OUT=FOLDER], with dagfold installed or DAGFOLD set
DAGFOLD ?= $(shell pkg-config --variable=dagfold dagfold)
OUT ?= build
CFLAGS ?= -O2

MAIN = rv64gc_main.c
PROGRAM = disassemble

$(OUT)/$(PROGRAM): $(MAIN) rv64gc_hooks.c $(OUT)/rv64gc.o rv64gc_hooks.h
	$(CC) $(CFLAGS) -DDAGFOLD_NO_EMITTERS -I. -I$(OUT) $(filter-out %.h,$^) $(LDLIBS) -o $@

$(OUT)/rv64gc.o: $(OUT)/rv64gc.c
	$(CC) $(CFLAGS) -c $< -o $@

$(OUT)/rv64gc.c: Host.td
	$(if $(LLVM),,$(error set LLVM to the llvm folder of LLVM's source))
	mkdir -p $(OUT)
	$(DAGFOLD) --gen-mc --prefix=rv64gc --namespaces=default --alt-name=1 -I $(LLVM)/include \
	  -I $(LLVM)/lib/Target/RISCV $< -o $@ -d $(OUT)/rv64gc.d

-include $(OUT)/rv64gc.d
