CFLAGS += $(shell pkg-config --cflags bitperm)
LDFLAGS += $(shell pkg-config --libs bitperm)
main: main.o reverse.o
