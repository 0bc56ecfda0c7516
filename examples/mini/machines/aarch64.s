// Mini's run-time support on AArch64 Linux, for ../../aarch64: the entry point, and print.
	.text
	.globl _start
_start:
	bl mini_main
	mov x8, #93			// exit
	svc #0

mini_print:				// builds the digits backwards on the stack
	mov x2, sp
	mov x1, sp
	sub sp, sp, #32
	mov x3, #10
	strb w3, [x1, #-1]!
	cmp x0, #0
	cneg x4, x0, lt
1:	udiv x5, x4, x3
	msub x6, x5, x3, x4
	add x6, x6, #48
	strb w6, [x1, #-1]!
	mov x4, x5
	cbnz x4, 1b
	b.ge 2f
	mov x6, #45
	strb w6, [x1, #-1]!
2:	sub x2, x2, x1
	mov x0, #1
	mov x8, #64			// write
	svc #0
	add sp, sp, #32
	mov x0, #0
	ret
