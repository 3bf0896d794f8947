#ifndef OPC_BACKTRACE_H
#define OPC_BACKTRACE_H

#include "runner.h"

/* From a signal's handler: keep the frames that opc_platform_backtrace then gives. */
void opc_trace_signal(void);

#endif
