int jumps(void) {
    asm goto("jmp %l0" :::: away);
    return 0;
away:
    return 1;
}
