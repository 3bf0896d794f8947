/* logistic and tanh in Q15, from one table. A position is a real number in units of 1 / (3 * 2^12). */
#ifndef OPC_SIGMOID_H
#define OPC_SIGMOID_H

#include <stdint.h>

#define OPC_LOGISTIC_KNOTS 256

/* logistic in Q16, from 0 to 255/24. */
typedef struct {
    uint16_t knots[OPC_LOGISTIC_KNOTS];
} opc_logistic_table;

void opc_fill_logistic_table(opc_logistic_table *table);
int16_t opc_logistic_from_table(const opc_logistic_table *table, int64_t position);
int16_t opc_tanh_from_table(const opc_logistic_table *table, int64_t position);

#endif
