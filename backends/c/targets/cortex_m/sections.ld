/* Follows a machine's memory map. */
ENTRY(opc_reset)

SECTIONS {
    .vectors : { KEEP(*(.vectors)) } > VECTORS
    .text : ALIGN(4) {
        opc_code = .;
        *(.text .text.* .rodata .rodata.* .ARM.extab*)
        . = ALIGN(4);
        opc_code_end = .;
    } > CODE
    .ARM.exidx : { __exidx_start = .; *(.ARM.exidx*) __exidx_end = .; } > CODE
    .init_array : ALIGN(4) {
        opc_constructors = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
        KEEP(*(.init_array))
        opc_constructors_end = .;
    } > CODE
    .gcov_info : ALIGN(4) { opc_gcov_info = .; KEEP(*(.gcov_info)) opc_gcov_info_end = .; } > CODE

    /* The stack comes first, so that an overflow leaves the memory and faults. */
    .stack (NOLOAD) : { opc_stack_bottom = .; . += 1M; opc_stack_top = .; } > DATA
    .data : { *(.data .data.*) } > DATA
    .bss (NOLOAD) : ALIGN(8) { opc_bss = .; *(.bss .bss.* COMMON) . = ALIGN(8); opc_bss_end = .; } > DATA

    opc_heap = opc_bss_end;
    opc_heap_end = ORIGIN(DATA) + LENGTH(DATA);
    opc_arena = ORIGIN(ARENA);
    opc_arena_end = ORIGIN(ARENA) + LENGTH(ARENA);
}
