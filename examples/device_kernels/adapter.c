/* Joins the kernels to opconform: opc_plan says which cases they take, and opc_run calls them. */
#include "kernels.h"
#include "opconform.h"

opc_result opc_plan(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0], *w = &p->inputs[1];
    if (p->op != OPC_OP_MUL && p->op != OPC_OP_DEPTHWISE_CONV) return opc_unsupported("only mul and depthwise_conv");
    if (x->dtype != OPC_INT8 || w->dtype != OPC_INT8 || p->output.dtype != OPC_INT8 || !p->output.scale_count)
        return opc_unsupported("only quantized int8");
    if (p->op == OPC_OP_MUL)
        return x->size == p->output.size && w->size == p->output.size ? opc_ok(0) : opc_unsupported("no broadcasting");
    if (x->layout != OPC_LAYOUT_NHWC || w->layout != OPC_LAYOUT_1HWO) return opc_unsupported("only NHWC and 1HWO");
    if (p->depth_multiplier != 1) return opc_unsupported("only a depth multiplier of 1");
    if (p->pad_mode != OPC_PAD_ZERO) return opc_unsupported("only zero padding");
    if (!w->symmetric) return opc_unsupported("only weights with zero point 0");
    if (p->input_count > 2 && p->inputs[2].dtype != OPC_INT32) return opc_unsupported("only an int32 bias");
    if (w->height * w->width > DK_MAX_TAPS) return opc_unsupported("the filter is too large for 32-bit sums");
    return opc_ok(0);
}

static dk_axis axis_of(const opc_window *window, int32_t input, int32_t output) {
    return (dk_axis){input, output, window->kernel, window->stride, window->dilation, window->before};
}

int opc_run(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    const dk_output output = {y->zero_point, p->activation_min, p->activation_max};
    if (p->op == OPC_OP_MUL) {
        const dk_mul_params mul = {
            .a_zero_point = x->zero_point,
            .b_zero_point = p->inputs[1].zero_point,
            .multiplier = p->output_rescale.multiplier,
            .shift = p->output_rescale.shift,
            .output = output,
        };
        dk_mul(&mul, b->inputs[0], b->inputs[1], b->output, y->size);
    } else {
        const dk_depthwise_params depthwise = {
            .batch = x->batch,
            .channels = x->channels,
            .height = axis_of(&p->windows[OPC_HEIGHT], x->height, y->height),
            .width = axis_of(&p->windows[OPC_WIDTH], x->width, y->width),
            .input_zero_point = x->zero_point,
            .multipliers = b->multipliers,
            .shifts = b->shifts,
            .output = output,
        };
        dk_depthwise_conv(&depthwise, b->inputs[0], b->inputs[1], b->inputs[2], b->output);
    }
    return 0;
}
