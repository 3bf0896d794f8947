/* Operators that no table knows. "echo" copies each input that is present to an output of its own, with the fault that
 * its attribute names in the last. "dequantize_all" does that for inputs of int8 or int4, as floats. */
#include <string.h>

#include "opconform.h"

opc_result opc_plan(const opc_params *p) {
    if (!opc_is(p, "echo") && !opc_is(p, "dequantize_all")) return opc_unsupported("only its own");
    return opc_ok(0);
}

static int commit_fault(const opc_params *p, const opc_buffers *b) {
    const size_t bytes = opc_bytes(&p->outputs[p->output_count - 1]);
    const int32_t last = p->input_count - 1;
    volatile unsigned char *y = b->outputs[p->output_count - 1], *x = (unsigned char *)opc_input_data(b, last);
    if (opc_word_is(p, "fault", "writes_past")) y[bytes] = 0;
    if (opc_word_is(p, "fault", "writes_far_past")) y[bytes + 2048] = 0;
    if (opc_word_is(p, "fault", "reads_past")) (void)x[opc_bytes(opc_input(p, last))];
    if (opc_word_is(p, "fault", "changes_input")) x[0] ^= 1;
    if (opc_word_is(p, "fault", "changes_scales")) *(volatile float *)b->scales = 0;
    if (opc_word_is(p, "fault", "changes_name")) ((volatile opc_params *)p)->attributes[0].name[30] = 1;
    if (opc_word_is(p, "fault", "changes_count")) ((volatile opc_params *)p)->output_count++;
    if (opc_word_is(p, "fault", "changes_last_byte")) ((volatile opc_params *)p)->words[OPC_WORDS_BYTES - 1] = 1;
    if (opc_word_is(p, "fault", "sets")) y[opc_int(p, "at")] = (unsigned char)opc_int(p, "to");
    return 0;
}

static void echo(const opc_params *p, const opc_tensor *t, const unsigned char *x, unsigned char *y, int is_last) {
    const unsigned char old = y[opc_bytes(t) - 1];
    memcpy(y, x, opc_bytes(t));
    if (is_last && opc_word_is(p, "fault", "skips_one")) y[opc_bytes(t) - 1] = old;
    if (is_last && opc_word_is(p, "fault", "accumulates")) y[opc_bytes(t) - 1] += old;
}

/* For a matrix. */
static void dequantize(const opc_tensor *t, const opc_quantization *q, const opc_buffers *b, const int8_t *x, float *y) {
    const int32_t columns = t->shape[1];
    for (int32_t i = 0; i < t->size; i++) {
        const int32_t row = i / columns, column = i % columns;
        const int32_t blocks = q->block_size ? (columns + q->block_size - 1) / q->block_size : 0;
        const int32_t entry = q->start + (blocks ? row * blocks + column / q->block_size : q->axis ? column : row);
        y[i] = q->count ? b->scales[entry] * (x[i] - b->zero_points[entry]) : t->scale * (x[i] - t->zero_point);
    }
}

int opc_run(const opc_params *p, const opc_buffers *b) {
    int32_t done = 0;
    for (int32_t i = 0; i < p->input_count; i++) {
        const opc_tensor *t = opc_input(p, i);
        const void *x = opc_input_data(b, i);
        if ((t->dtype == OPC_ABSENT) != !x) return 1;
        if (!x) continue;
        if (opc_is(p, "echo")) echo(p, t, x, b->outputs[done], done == p->output_count - 1);
        else dequantize(t, &p->input_quantizations[i], b, x, b->outputs[done]);
        done++;
    }
    if (b->output != b->outputs[0] || (done < OPC_MAX_OUTPUTS && b->outputs[done])) return 2;
    return commit_fault(p, b);
}
