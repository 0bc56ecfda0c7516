# usage: make LLVM=PATH/llvm [OUT=FOLDER], with dagfold installed or DAGFOLD and GRAPH set
DAGFOLD ?= $(shell pkg-config --variable=dagfold dagfold)
GRAPH ?= $(shell pkg-config --cflags --libs dagfold)
OUT ?= build
CFLAGS ?= -O1

BACKEND = backend.c expand.c hooks.c lower.c print.c ../mini/allocate.c ../mini/rewrite.c
FRONT_END = main.c ../mini/expression.c ../mini/lexer.c ../mini/statement.c
PROGRAM = mini-aarch64

$(OUT)/$(PROGRAM): $(FRONT_END) $(BACKEND) $(OUT)/aarch64.o backend.h $(wildcard ../mini/*.h)
	$(CC) $(CFLAGS) -I. -I$(OUT) $(filter-out %.h,$^) $(GRAPH) -o $@

$(OUT)/aarch64.o: $(OUT)/aarch64.c
	$(CC) $(CFLAGS) $(filter -I%,$(GRAPH)) -c $< -o $@

$(OUT)/aarch64.c: Host.td
	$(if $(LLVM),,$(error set LLVM to the llvm folder of LLVM's source))
	mkdir -p $(OUT)
	$(DAGFOLD) --gen-isel --host=dagfold/graph_host.h -I $(LLVM)/include \
	  -I $(LLVM)/lib/Target/AArch64 $< -o $@ -d $(OUT)/aarch64.d

-include $(OUT)/aarch64.d
