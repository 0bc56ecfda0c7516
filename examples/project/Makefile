DAGFOLD := $(shell pkg-config --variable=dagfold dagfold)
CPPFLAGS += $(shell pkg-config --cflags dagfold)
LDLIBS += $(shell pkg-config --libs dagfold)

calc: main.o calc.o
main.o: calc.h

calc.c calc.h &: Calc.td
	$(DAGFOLD) --gen-isel Calc.td --host=dagfold/graph_host.h -o calc.c -d calc.d

-include calc.d
