# Mini's run-time support on RV64 Linux: the entry point, and print.
	.option norelax			# nothing sets up the global pointer
	.text
	.globl _start
_start:
	call mini_main
	li a7, 93			# exit
	ecall

mini_print:				# builds the digits backwards on the stack
	mv a2, sp
	addi sp, sp, -32
	addi a1, a2, -1
	li t0, 10
	sb t0, 0(a1)
	mv t1, a0
	bgez a0, 1f
	neg t1, a0
1:	remu t2, t1, t0
	divu t1, t1, t0
	addi t2, t2, 48
	addi a1, a1, -1
	sb t2, 0(a1)
	bnez t1, 1b
	bgez a0, 2f
	li t2, 45
	addi a1, a1, -1
	sb t2, 0(a1)
2:	sub a2, a2, a1
	li a0, 1
	li a7, 64			# write
	ecall
	addi sp, sp, 32
	li a0, 0
	ret
