# Mini's run-time support on x86-64 Linux: the entry point, and print.
	.text
	.globl _start
_start:
	call mini_main
	movq %rax, %rdi
	movl $60, %eax			# exit
	syscall

mini_print:				# builds the digits backwards, below the stack pointer
	leaq -1(%rsp), %rsi
	movb $10, (%rsi)
	movq %rdi, %rax
	negq %rax
	cmovsq %rdi, %rax
	movl $10, %ecx
1:	xorl %edx, %edx
	divq %rcx
	addb $48, %dl
	decq %rsi
	movb %dl, (%rsi)
	testq %rax, %rax
	jnz 1b
	testq %rdi, %rdi
	jns 2f
	decq %rsi
	movb $45, (%rsi)
2:	movq %rsp, %rdx
	subq %rsi, %rdx
	movl $1, %edi
	movl $1, %eax			# write
	syscall
	xorl %eax, %eax
	ret
