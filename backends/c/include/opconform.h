/* opconform.h: the interface between opconform and kernels written in C. Valid C99 and C++.
 *
 * An adapter defines two functions. For each case the harness calls opc_plan and, if that accepts, opc_run:
 *
 *     opc_result opc_plan(const opc_params *p) {
 *         if (p->op != OPC_OP_RESHAPE) return opc_unsupported("only reshape");
 *         if (p->output.size != p->inputs[0].size) return opc_rejected("the sizes differ");
 *         return opc_ok(0);
 *     }
 *
 *     int opc_run(const opc_params *p, const opc_buffers *b) {
 *         memcpy(b->output, b->inputs[0], opc_bytes(&p->output));
 *         return 0;
 *     }
 *
 * To find misuses of memory, the harness makes both calls at least twice for a case, on buffers that lie in other
 * places and hold other garbage. One such call may get inputs that are aligned only to their elements, so that they
 * end at a guard. Only a read past an input counts against the kernels in that call, if the harness gets control
 * back. Kernels that would hang, exit or fault in another thread there need the option always_aligned.
 *
 * Fields are of two kinds. Most state the case as its spec does. Those marked "precomputed" are derived from them
 * as TFLite Micro's prepare step would, for libraries that expect that work done. Use either. A field that does
 * not apply to the operator is 0. A case may be invalid on purpose, to see it rejected; its output is then a
 * placeholder, and its precomputed fields may be 0.
 *
 * Every case has its operator's name, its outputs and its attributes by name: see opc_is, opc_int and their neighbours
 * at the end. The operators of `enum opc_op` also have a number, and a fixed field for each attribute.
 *
 * Compatibility: later versions add constants, and add fields at the end of opc_params and opc_buffers. They never
 * move, remove or redefine one, and a new operator changes nothing here. An adapter stays correct if it answers
 * opc_unsupported to an operator, dtype, layout or mode that it does not know. */
#ifndef OPCONFORM_H
#define OPCONFORM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define OPC_VERSION 3
#define OPC_ALIGNMENT 16 /* of every buffer; with `misalign`, of the scratch memory only */

/* The limits. A case beyond one is unsupported, and reaches no adapter. */
#define OPC_MAX_RANK 8
#define OPC_MAX_INPUTS 16     /* in `inputs` */
#define OPC_MAX_MORE_INPUTS 8 /* after those, in `more_inputs` */
#define OPC_MAX_ALL_INPUTS 24
#define OPC_MAX_OUTPUTS 16
#define OPC_MAX_ATTRIBUTES 32
#define OPC_MAX_INTEGERS 128 /* of all attributes together */
#define OPC_MAX_REALS 32     /* likewise */
#define OPC_WORDS_BYTES 128  /* likewise, with a NUL after each word */
#define OPC_NAME_BYTES 32    /* of an operator's or an attribute's name, with its NUL */

/* Fields hold these constants as int32_t, because the size of an enum varies between compilers. */

enum opc_op {                    /* inputs */
    OPC_OP_MUL = 1,              /* a, b, broadcast as numpy does */
    OPC_OP_ADD = 2,              /* a, b */
    OPC_OP_SUB = 3,              /* a, b */
    OPC_OP_PAD = 4,              /* x */
    OPC_OP_MAX_POOL = 5,         /* x */
    OPC_OP_AVG_POOL = 6,         /* x */
    OPC_OP_L2_POOL = 7,          /* x */
    OPC_OP_CONV = 8,             /* x, filter, optional bias */
    OPC_OP_DEPTHWISE_CONV = 9,   /* x, filter, optional bias */
    OPC_OP_FULLY_CONNECTED = 10, /* x, weights [out, in], optional bias */
    OPC_OP_QUANTIZE = 11,        /* x */
    OPC_OP_DEQUANTIZE = 12,      /* x */
    OPC_OP_RESHAPE = 13,         /* x */
    OPC_OP_LEAKY_RELU = 14,      /* x */
    OPC_OP_SOFTMAX = 15,         /* x, along its last axis */
    OPC_OP_RELU = 16,            /* x */
    OPC_OP_RELU6 = 17,           /* x */
    OPC_OP_LOGISTIC = 18,        /* x */
    OPC_OP_TANH = 19,            /* x */
    OPC_OP_HARD_SWISH = 20,      /* x */
    OPC_OP_MEAN = 21,            /* x */
    OPC_OP_CONCATENATION = 22,   /* 1 to OPC_MAX_INPUTS tensors */
    OPC_OP_TRANSPOSE = 23,       /* x */
    OPC_OP_STRIDED_SLICE = 24,   /* x */
    OPC_OP_RESIZE_NEAREST = 25,  /* x [batch, height, width, channels] */
    OPC_OP_RESIZE_BILINEAR = 26, /* likewise */

    /* Ask opc_is. This stands for every other operator. It also stands for one of the above in a case that version 1
     * could not express, such as a float16 add, so that no adapter of that version takes the case by mistake. */
    OPC_OP_BY_NAME = 27
};

enum opc_dtype {
    OPC_ABSENT = 0, /* an optional input that is left out */
    OPC_FLOAT32 = 1,
    OPC_INT8 = 2,
    OPC_UINT8 = 3,
    OPC_INT16 = 4,
    OPC_INT32 = 5,
    OPC_INT64 = 6,
    /* These come only with OPC_OP_BY_NAME. */
    OPC_BOOL = 7,     /* a byte that is 0 or 1 */
    OPC_FLOAT16 = 8,  /* IEEE binary16 */
    OPC_BFLOAT16 = 9, /* the upper 16 bits of a float32 */
    OPC_INT4 = 10     /* an int8_t from -8 to 7 */
};

enum opc_layout {
    OPC_LAYOUT_NONE = 0, /* operators without windows, and biases */
    OPC_LAYOUT_NWC = 1,
    OPC_LAYOUT_NHWC = 2,
    OPC_LAYOUT_NDHWC = 3,
    OPC_LAYOUT_NCW = 4,
    OPC_LAYOUT_NCHW = 5,
    OPC_LAYOUT_NCDHW = 6,
    OPC_LAYOUT_1HWO = 7, /* depthwise filters, where output channel o = c * M + m */
    OPC_LAYOUT_HWCM = 8,
    OPC_LAYOUT_CMHW = 9,
    OPC_LAYOUT_OHWI = 10, /* conv filters */
    OPC_LAYOUT_OIHW = 11,
    OPC_LAYOUT_HWIO = 12,
    /* These come only with OPC_OP_BY_NAME. */
    OPC_LAYOUT_1WO = 13, /* depthwise filters for one spatial axis */
    OPC_LAYOUT_WCM = 14,
    OPC_LAYOUT_CMW = 15,
    OPC_LAYOUT_OWI = 16, /* conv filters for one and for three */
    OPC_LAYOUT_OIW = 17,
    OPC_LAYOUT_WIO = 18,
    OPC_LAYOUT_ODHWI = 19,
    OPC_LAYOUT_OIDHW = 20,
    OPC_LAYOUT_DHWIO = 21,
    OPC_LAYOUT_WOI = 22, /* transpose_conv filters, besides OWI, OHWI and ODHWI */
    OPC_LAYOUT_HWOI = 23,
    OPC_LAYOUT_DHWOI = 24,
    OPC_LAYOUT_IOW = 25,
    OPC_LAYOUT_IOHW = 26,
    OPC_LAYOUT_IODHW = 27
};

enum opc_activation {
    OPC_ACTIVATION_NONE = 0,
    OPC_ACTIVATION_RELU = 1,
    OPC_ACTIVATION_RELU6 = 2,
    OPC_ACTIVATION_RELU_N1_TO_1 = 3,
    OPC_ACTIVATION_RANGE = 4 /* only with OPC_OP_BY_NAME: the case itself states activation_min and activation_max */
};

/* How much a window operator pads. */
enum opc_padding {
    OPC_PADDING_VALID = 0,      /* nothing */
    OPC_PADDING_SAME = 1,       /* enough for ceil(size / stride) outputs; an odd element goes after */
    OPC_PADDING_SAME_LOWER = 2, /* the same, but an odd element goes before */
    OPC_PADDING_EXPLICIT = 3    /* what the windows' `before` and `after` say */
};

/* What padding holds. */
enum opc_pad_mode {
    OPC_PAD_ZERO = 0,         /* the real 0, so the zero point */
    OPC_PAD_CONSTANT = 1,     /* the real number `pad_value` */
    OPC_PAD_MAX_NEGATIVE = 2, /* the dtype's least finite value */
    OPC_PAD_MAX_POSITIVE = 3, /* the dtype's greatest finite value */
    OPC_PAD_EDGE = 4,         /* a a | a b c | c c */
    OPC_PAD_REFLECT = 5,      /* c b | a b c | b a */
    OPC_PAD_SYMMETRIC = 6,    /* b a | a b c | c b */
    OPC_PAD_WRAP = 7,         /* b c | a b c | a b */
    OPC_PAD_CLIPPED = 8       /* pools only: padding takes no part in a window or its divisor */
};

/* An axis has round((size + before + after - span) / stride) + 1 outputs, with span = (kernel - 1) * dilation + 1. */
enum opc_rounding {
    OPC_ROUNDING_FLOOR = 0,
    OPC_ROUNDING_CEIL = 1,     /* what a window covers beyond `after` takes no part in it */
    OPC_ROUNDING_CEIL_TRIM = 2 /* the same, less a last window that starts at or past the input's end */
};

enum opc_spatial_axis { OPC_DEPTH = 0, OPC_HEIGHT = 1, OPC_WIDTH = 2 };

/* A dense, row-major tensor, where real = scale * (stored - zero_point). */
typedef struct opc_tensor {
    int32_t dtype;               /* enum opc_dtype */
    int32_t layout;              /* enum opc_layout */
    int32_t rank;                /* 0 for a scalar */
    int32_t shape[OPC_MAX_RANK]; /* outermost first; entries from `rank` on are 0 */
    int32_t size;                /* the number of elements */
    int32_t constant;            /* 1 if the spec marks the tensor as constant */

    int32_t scale_count;      /* 0: float or plain integers; 1: per tensor; more: see opc_quantization */
    int32_t zero_point_count; /* 1: per tensor; more: likewise */
    float scale;              /* 1 if there is none; the first of several (opc_buffers has them all) */
    int32_t zero_point;       /* likewise; libraries often want its negative, as an input "offset" */
    int32_t symmetric;        /* 1 if every zero point is 0 */

    /* Precomputed: the axes by name, whatever the layout; 1 for one that is absent.
     *   conv filter                 batch: output channels; channels: input channels per group
     *   depthwise filter            batch: 1; channels: output channels
     *   fully_connected's tensors   batch: rows; channels: the length of one
     *   any other without a layout  height, width, channels: the last three axes; batch: all those before them */
    int32_t batch, depth, height, width, channels;
} opc_tensor;

/* A pool's or convolution's window along one spatial axis. */
typedef struct opc_window {
    int32_t kernel; /* precomputed for convolutions, from the filter */
    int32_t stride;
    int32_t dilation;
    int32_t before, after; /* the padding; precomputed unless it is OPC_PADDING_EXPLICIT */
} opc_window;

/* The real number multiplier * 2^(shift - 31). A positive shift is to the left. |multiplier| is 0 or at least 2^30. */
typedef struct opc_rescale {
    int32_t multiplier;
    int32_t shift;
} opc_rescale;

/* An attribute that is a list of integers. */
typedef struct opc_list {
    int32_t count;
    int32_t values[OPC_MAX_RANK]; /* entries from `count` on are 0 */
} opc_list;

/* A tensor's scales and zero points, if it has a list of either. Both lists then have `count` entries. */
typedef struct opc_quantization {
    int32_t count;      /* 0 if the tensor's own `scale` and `zero_point` say it all */
    int32_t start;      /* of the entries, in `scales` and `zero_points` of opc_buffers */
    int32_t axis;       /* an entry for each index along it; -1 for weights or a bias with one per output channel */
    int32_t block_size; /* if not 0, an entry for each block of so many neighbours along the axis, in row-major order */
} opc_quantization;

enum opc_kind {
    OPC_INTEGERS = 1, /* flags too, as 0 or 1 */
    OPC_REALS = 2,
    OPC_WORDS = 3,
    OPC_PAIRS = 4 /* of integers, such as the padding before and after each axis */
};

/* An attribute of the case, or a precomputed value. A single value is a list of one. */
typedef struct opc_attribute {
    char name[OPC_NAME_BYTES];
    int32_t kind;  /* enum opc_kind */
    int32_t count; /* of integers, reals, words or pairs */
    int32_t start; /* of the values, in `integers`, `reals` or `words` of opc_params */
} opc_attribute;

/* One case, less its values. It holds only 32-bit numbers and text, so every target sees the same bytes. */
typedef struct opc_params {
    int32_t version; /* the harness's OPC_VERSION */
    int32_t size;    /* the harness's sizeof(opc_params) */
    int32_t op;      /* enum opc_op */
    int32_t input_count;
    opc_tensor output; /* the first */
    opc_tensor inputs[OPC_MAX_INPUTS];

    /* mul, add, sub, div, pools, convolutions, fully_connected, svdf */
    int32_t activation;                           /* enum opc_activation */
    int32_t activation_min, activation_max;       /* precomputed, for any integer output: its stored range */
    float activation_min_f32, activation_max_f32; /* precomputed, for any float output: infinite if unbounded */

    /* pools and convolutions */
    int32_t window_rank;   /* 1: width; 2: height and width; 3: depth too */
    opc_window windows[3]; /* by enum opc_spatial_axis; an absent axis has kernel, stride and dilation 1 */
    int32_t padding;       /* enum opc_padding */
    int32_t rounding;      /* enum opc_rounding */

    /* pad */
    int32_t pad_rank;
    int32_t pads[OPC_MAX_RANK][2]; /* before and after, for each axis of the shape */

    /* pad, pools and convolutions */
    int32_t pad_mode; /* enum opc_pad_mode */
    float pad_value;  /* for OPC_PAD_CONSTANT */
    int32_t fill;     /* precomputed, for the modes that pad with one value: that value as an integer input stores it */
    float fill_f32;   /* likewise for a float input */

    float alpha; /* leaky_relu */
    float beta;  /* softmax */

    /* Precomputed, for quantized cases. Where the attribute stated_rescale is 1, the case itself states them, and
     * they hold whatever the scales say.
     *   mul, quantize   output_rescale; batch_matmul too
     *   add, sub        each input is shifted by left_shift, then takes its input_rescales; the sum or difference
     *                   takes output_rescale
     *   weighted ops    output_rescale is that of the first channel; opc_buffers has them all
     *   leaky_relu      output_rescale at or above the zero point, alpha_rescale (of alpha's sign) below it
     *   softmax         input_rescales[0] for the difference from a row's maximum; with 8-bit inputs, a
     *                   difference below diff_min counts as minus infinity */
    opc_rescale output_rescale;
    opc_rescale alpha_rescale;
    opc_rescale input_rescales[OPC_MAX_INPUTS];
    int32_t left_shift;
    int32_t diff_min;

    /* conv, depthwise_conv, transpose_conv, fully_connected */
    int32_t groups;           /* precomputed: 1 for a plain conv, the input's channels for depthwise_conv */
    int32_t depth_multiplier; /* precomputed: output channels per group */
    int32_t table_length;     /* of each table in opc_buffers: the output channels if quantized, else 0 */

    /* From here on, a negative axis or index counts from the end (perm has none), and a flag is 0 or 1. */

    opc_list axes;     /* mean: the axes to average over */
    int32_t keep_dims; /* mean: they stay, with length 1 */
    int32_t axis;      /* concatenation */
    opc_list perm;     /* transpose: axis i of the output is axis perm.values[i] of the input */

    /* strided_slice: x[begin:end:stride] along each axis, as in Python, so either end may lie outside the axis */
    opc_list begin, end, strides;
    opc_list shrink_axes; /* along these it is x[begin], and the axis is dropped */

    /* resize_nearest, resize_bilinear */
    opc_list output_size;       /* height and width */
    int32_t align_corners;      /* the centres of the corner pixels stay in place */
    int32_t half_pixel_centers; /* the image's edges do; with neither flag, the centre of the first pixel does */

    /* Precomputed. */
    int32_t axis_mask; /* bit i is set if axis i is among mean's `axes` or strided_slice's `shrink_axes` */

    /* Precomputed, for quantized cases.
     *   relu, relu6     output_rescale; activation_min and activation_max (or their _f32) are the function's ends
     *   mean            output_rescale is the input's scale over the output's, not yet divided by the count
     *   hard_swish      for 128 * (x - zero point): output_rescale, and input_rescales[0] to a scale of 3/32768
     *   logistic, tanh  int8: input_rescales[0] to a scale of 2^-27; the output saturates where
     *                   |x - zero point| >= input_radius
     *                   int16: x * table_multiplier / 2^table_shift has a scale of 1/12288 */
    int32_t input_radius;
    int32_t table_multiplier, table_shift;

    /* Since version 2, for every operator. */

    char name[OPC_NAME_BYTES]; /* the operator's, as specs write it */
    int32_t output_count;
    opc_tensor outputs[OPC_MAX_OUTPUTS]; /* the first is `output` again */

    /* Only with OPC_OP_BY_NAME may `input_count` exceed OPC_MAX_INPUTS, or count inputs that are OPC_ABSENT. */
    opc_tensor more_inputs[OPC_MAX_MORE_INPUTS];

    opc_quantization input_quantizations[OPC_MAX_ALL_INPUTS];
    opc_quantization output_quantizations[OPC_MAX_OUTPUTS];

    int32_t attribute_count;
    opc_attribute attributes[OPC_MAX_ATTRIBUTES];
    int32_t integers[OPC_MAX_INTEGERS];
    float reals[OPC_MAX_REALS];
    char words[OPC_WORDS_BYTES];
} opc_params;

/* The memory of one case. Buffers never overlap. */
typedef struct opc_buffers {
    const void *inputs[OPC_MAX_INPUTS]; /* NULL if absent, and from `input_count` on */
    void *output;                       /* holds garbage: write every element */
    void *scratch;                      /* as many bytes as opc_plan asked for, of garbage; NULL if none */

    /* One entry per output channel, even if the weights are quantized per tensor; NULL if `table_length` is 0. */
    const float *weight_scales;
    const int32_t *weight_zero_points;
    const int32_t *multipliers; /* precomputed, as in opc_rescale */
    const int32_t *shifts;      /* precomputed */

    /* Since version 2. */
    void *outputs[OPC_MAX_OUTPUTS]; /* the first is `output` again; NULL from `output_count` on */
    const void *more_inputs[OPC_MAX_MORE_INPUTS];
    const float *scales; /* of every tensor that has an opc_quantization; NULL if none has */
    const int32_t *zero_points;

    /* Since version 3. */
    const void *model;           /* the case as a .tflite file, with the option `model: tflite`; else NULL */
    const char **declined;       /* for opc_decline */
    void (*restart_count)(void); /* for opc_count_from_here */
} opc_buffers;

enum opc_status {
    OPC_OK = 0,
    OPC_UNSUPPORTED = 1, /* the case may be valid, but these kernels do not take it */
    OPC_REJECTED = 2     /* the case is invalid */
};

typedef struct opc_result {
    int32_t status;         /* enum opc_status */
    uint32_t scratch_bytes; /* if OPC_OK */
    const char *reason;     /* if not; it must outlive the call, as a string literal does */
} opc_result;

/* Decide whether to take a case, and say how much scratch memory it needs. */
opc_result opc_plan(const opc_params *params);

/* Compute the outputs of a case that opc_plan accepted. Return 0, or else the library's own error code. */
int opc_run(const opc_params *params, const opc_buffers *buffers);

static inline opc_result opc_ok(size_t scratch_bytes) {
    const opc_result result = {OPC_OK, (uint32_t)scratch_bytes, NULL};
    return result;
}

static inline opc_result opc_unsupported(const char *reason) {
    const opc_result result = {OPC_UNSUPPORTED, 0, reason};
    return result;
}

static inline opc_result opc_rejected(const char *reason) {
    const opc_result result = {OPC_REJECTED, 0, reason};
    return result;
}

/* From opc_run, `return opc_decline(b, "why");` makes a case unsupported that only its values rule out. */
static inline int opc_decline(const opc_buffers *buffers, const char *reason) {
    if (buffers->declined) *buffers->declined = reason;
    return -1;
}

/* Leave what opc_run has done so far, such as preparing, out of the instructions that --count gives. */
static inline void opc_count_from_here(const opc_buffers *buffers) {
    if (buffers->restart_count) buffers->restart_count();
}

static inline size_t opc_element_bytes(int32_t dtype) {
    if (dtype == OPC_INT8 || dtype == OPC_UINT8 || dtype == OPC_BOOL || dtype == OPC_INT4) return 1;
    if (dtype == OPC_INT16 || dtype == OPC_FLOAT16 || dtype == OPC_BFLOAT16) return 2;
    return dtype == OPC_INT64 ? 8 : 4;
}

static inline size_t opc_bytes(const opc_tensor *tensor) {
    return (size_t)tensor->size * opc_element_bytes(tensor->dtype);
}

/* Input `i` and its values, for an operator that may have more than OPC_MAX_INPUTS. */
static inline const opc_tensor *opc_input(const opc_params *params, int32_t i) {
    return i < OPC_MAX_INPUTS ? &params->inputs[i] : &params->more_inputs[i - OPC_MAX_INPUTS];
}

static inline const void *opc_input_data(const opc_buffers *buffers, int32_t i) {
    return i < OPC_MAX_INPUTS ? buffers->inputs[i] : buffers->more_inputs[i - OPC_MAX_INPUTS];
}

static inline int opc_same_text(const char *first, const char *second) {
    for (; *first == *second; first++, second++) {
        if (!*first) return 1;
    }
    return 0;
}

/* Whether the operator has this name. */
static inline int opc_is(const opc_params *params, const char *name) { return opc_same_text(params->name, name); }

/* The attribute of this name, or NULL. */
static inline const opc_attribute *opc_find_attribute(const opc_params *params, const char *name) {
    int32_t i;
    for (i = 0; i < params->attribute_count; i++) {
        if (opc_same_text(params->attributes[i].name, name)) return &params->attributes[i];
    }
    return NULL;
}

/* The functions below read an attribute. If it is missing or of another kind they give 0, NULL or "". */

static inline int32_t opc_count(const opc_params *params, const char *name) {
    const opc_attribute *found = opc_find_attribute(params, name);
    return found ? found->count : 0;
}

/* A list of integers. One of pairs has twice opc_count of them. */
static inline const int32_t *opc_ints(const opc_params *params, const char *name) {
    const opc_attribute *found = opc_find_attribute(params, name);
    return found && (found->kind == OPC_INTEGERS || found->kind == OPC_PAIRS) ? params->integers + found->start : NULL;
}

static inline int32_t opc_int(const opc_params *params, const char *name) {
    const int32_t *values = opc_ints(params, name);
    return values && opc_count(params, name) ? values[0] : 0;
}

/* Entry `i` of a list of numbers, which may be integers: a spec can write 2 for 2.0. */
static inline float opc_real_at(const opc_params *params, const char *name, int32_t i) {
    const opc_attribute *found = opc_find_attribute(params, name);
    if (!found || i < 0 || i >= found->count) return 0;
    if (found->kind == OPC_INTEGERS) return (float)params->integers[found->start + i];
    return found->kind == OPC_REALS ? params->reals[found->start + i] : 0;
}

static inline float opc_real(const opc_params *params, const char *name) { return opc_real_at(params, name, 0); }

static inline const char *opc_word_at(const opc_params *params, const char *name, int32_t i) {
    const opc_attribute *found = opc_find_attribute(params, name);
    const char *word;
    if (!found || found->kind != OPC_WORDS || i < 0 || i >= found->count) return "";
    for (word = params->words + found->start; i > 0; word++) {
        if (!*word) i--;
    }
    return word;
}

static inline const char *opc_word(const opc_params *params, const char *name) { return opc_word_at(params, name, 0); }

static inline int opc_word_is(const opc_params *params, const char *name, const char *word) {
    return opc_same_text(opc_word(params, name), word);
}

#ifdef __cplusplus
}
#endif

#endif /* OPCONFORM_H */
