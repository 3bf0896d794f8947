/* A TFLite external delegate that takes float ADD of equal shapes with no activation.
 *
 * The option `offset` is added to every sum, and -DZERO_LAST loses the last one: two ways to be wrong.
 * The wheel ships no headers, so the structs here mirror TFLite's 64-bit ABI as far as they are used.
 */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { OK = 0, FAILED = 1, FLOAT32 = 1, ADD = 0, NO_ACTIVATION = 0 };

typedef struct Context Context;
typedef struct { int size, data[]; } IntArray;

typedef struct {
    int type;
    float *data;
    IntArray *dims;
    void *unused[11];
} Tensor;

typedef struct Delegate {
    void *data;
    int (*prepare)(Context *, struct Delegate *);
    void *buffer_functions[3];
    int64_t flags;
    void *opaque_builder;
} Delegate;

typedef struct { /* only its start */
    IntArray *inputs, *outputs, *intermediates, *temporaries;
    void *user_data;
    const int *activation; /* the first field of ADD's parameters */
} Node;

typedef struct {
    void *(*init)(Context *, const char *, size_t);
    void (*free)(Context *, void *);
    int (*prepare)(Context *, Node *);
    int (*invoke)(Context *, Node *);
    void *profiling_string;
    int32_t builtin_code;
    const char *custom_name;
    int version;
    void *external, *async_kernel;
    uint64_t inplace_operator;
} Registration;

struct Context { /* only its start */
    size_t tensor_count;
    int (*get_plan)(Context *, IntArray **);
    Tensor *tensors;
    void *unused[4];
    int (*get_node)(Context *, int, Node **, Registration **);
    int (*replace_nodes)(Context *, Registration, const IntArray *, Delegate *);
};

static float offset;

static Tensor *tensor(Context *context, const IntArray *indices, int position) {
    return &context->tensors[indices->data[position]];
}

static int invoke(Context *context, Node *node) {
    const Tensor *a = tensor(context, node->inputs, 0), *b = tensor(context, node->inputs, 1);
    Tensor *y = tensor(context, node->outputs, 0);
    int count = 1;
    for (int axis = 0; axis < y->dims->size; axis++) count *= y->dims->data[axis];
    for (int i = 0; i < count; i++) y->data[i] = a->data[i] + b->data[i] + offset;
#ifdef ZERO_LAST
    y->data[count - 1] = 0;
#endif
    return OK;
}

static int takes(Context *context, const Node *node, const Registration *kernel) {
    if (kernel->builtin_code != ADD || *node->activation != NO_ACTIVATION) return 0;
    const Tensor *a = tensor(context, node->inputs, 0), *b = tensor(context, node->inputs, 1);
    return a->type == FLOAT32 && a->dims->size == b->dims->size &&
           memcmp(a->dims->data, b->dims->data, a->dims->size * sizeof(int)) == 0;
}

/* It takes the first node that it can, and leaves all others to LiteRT's kernels. */
static int prepare(Context *context, Delegate *delegate) {
    IntArray *plan;
    if (context->get_plan(context, &plan) != OK) return FAILED;
    for (int i = 0; i < plan->size; i++) {
        Node *node;
        Registration *kernel;
        if (context->get_node(context, plan->data[i], &node, &kernel) != OK) return FAILED;
        if (!takes(context, node, kernel)) continue;
        const Registration own = {.invoke = invoke, .custom_name = "add_delegate", .version = 1};
        const int taken[] = {1, plan->data[i]};
        return context->replace_nodes(context, own, (const IntArray *)taken, delegate);
    }
    return OK;
}

Delegate *tflite_plugin_create_delegate(char **keys, char **values, size_t count, void (*report)(const char *)) {
    static Delegate delegate = {.prepare = prepare};
    for (size_t i = 0; i < count; i++) {
        if (strcmp(keys[i], "offset") != 0) {
            report("the only option is offset");
            return NULL;
        }
        offset = strtof(values[i], NULL);
    }
    return &delegate;
}

void tflite_plugin_destroy_delegate(Delegate *delegate) { (void)delegate; }
