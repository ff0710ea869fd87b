// Stacks for lanes, and the switch between them. swapcontext would make a system call each time.
#include "machine.h"

#include <sys/mman.h>

#ifndef __x86_64__
#error "The emulator switches stacks in x86-64 assembly"
#endif

enum {
    STACK_BYTES = 128 * 1024, // of address space; a lane touches a page or two
    GUARD_BYTES = 32 * 1024,
    SAVED_REGISTERS = 6
};

__asm__(".pushsection .text\n"
        ".globl bt_emu_switch\n"
        ".hidden bt_emu_switch\n"
        ".type bt_emu_switch, @function\n"
        "bt_emu_switch:\n"
        "    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "    mov %rsp, (%rdi)\n"
        "    mov (%rsi), %rsp\n"
        "    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "    ret\n"
        ".size bt_emu_switch, . - bt_emu_switch\n"
        ".popsection");

// What a new stack holds: the zeros that the switch pops, the function that it returns into, and a
// null return address, at which backtraces end.
typedef struct {
    _Alignas(16) void *registers[SAVED_REGISTERS];
    void (*body)(void);
    void *return_address;
} first_frame;

bt_emu_fiber *bt_emu_new_fiber(void (*body)(void))
{
    static bt_emu_fiber fibers[BT_EMU_LANES];
    static size_t made;
    char *stack = mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (stack == MAP_FAILED || mprotect(stack, GUARD_BYTES, PROT_NONE) != 0) {
        bt_emu_fail("no memory for a lane's stack");
    }
    // Staggered, or the frames of all lanes would compete for the same few cache sets.
    const size_t stagger = made * 7 % 256 * 64;
    first_frame *frame = (first_frame *)(stack + STACK_BYTES - stagger) - 1;
    frame->body = body;
    fibers[made].stack_pointer = frame;
    return &fibers[made++];
}
