/* Records in, reports out. A report is one marked line of text, so it can share a serial line with printf. */
#include <string.h>

#include "opconform_board.h"
#include "runner.h"

static const char MARK[] = "\n@opconform:";

static uint32_t reports_sent;

typedef struct {
    char text[512];
    size_t length;
    uint32_t sum, sum_of_sums; /* Adler-32 */
} line;

static void put_hex(line *out, const void *data, size_t count) {
    const unsigned char *bytes = data;
    for (size_t i = 0; i < count; i++) {
        if (out->length + 3 > sizeof out->text) { /* two digits, and the line's end */
            opc_board_write(out->text, out->length);
            out->length = 0;
        }
        out->text[out->length++] = "0123456789abcdef"[bytes[i] >> 4];
        out->text[out->length++] = "0123456789abcdef"[bytes[i] & 15];
        out->sum = (out->sum + bytes[i]) % 65521;
        out->sum_of_sums = (out->sum_of_sums + out->sum) % 65521;
    }
}

static void send(const opc_report *report) {
    const uint32_t head[] = {reports_sent++, report->outcome, report->buffer, (uint32_t)report->offset, report->count};
    line out;
#ifdef OPC_UNDER_DEBUGGER /* the terminal is a person's */
    return;
#endif
    memcpy(out.text, MARK, out.length = sizeof MARK - 1);
    out.sum = 1;
    out.sum_of_sums = 0;
    put_hex(&out, head, sizeof head);
    put_hex(&out, report->payload, report->payload_bytes);
    const uint32_t checksum = out.sum_of_sums << 16 | out.sum;
    put_hex(&out, &checksum, sizeof checksum);
    out.text[out.length++] = '\n';
    opc_board_write(out.text, out.length);
}

void opc_report_crash(const char *message) {
    const opc_report report = {OPC_CRASHED, 0, 0, 0, (uint32_t)strlen(message), message};
    send(&report);
}

void opc_report_backtrace(const uintptr_t *frames, size_t count) {
    static const char mark[] = "\n@opconform-backtrace";
    opc_board_write(mark, sizeof mark - 1);
    for (size_t i = 0; i < count; i++) {
        char text[3 + 2 * sizeof *frames] = "\t0x";
        for (size_t digit = 0; digit < 2 * sizeof *frames; digit++) {
            text[sizeof text - 1 - digit] = "0123456789abcdef"[frames[i] >> 4 * digit & 15];
        }
        opc_board_write(text, sizeof text);
    }
    opc_board_write("\n", 1);
}

static bool receive(void *data, size_t count) {
    for (size_t done = 0, more; done < count; done += more) {
        more = opc_board_read((char *)data + done, count - done);
        if (!more) return false;
    }
    return true;
}

void opc_serve_records(size_t memory) {
    const opc_kernels kernels = {opc_plan, opc_run};
    const opc_report ready = {OPC_READY, 0, OPC_REPORT_VERSION, (uint32_t)memory, 0, NULL};
    uint32_t head[2]; /* a record's version and size */
    reports_sent = 0;
    send(&ready);
    while (receive(head, sizeof head) && head[1]) {
        const bool is_known = head[0] >= OPC_OLDEST_RECORD_VERSION && head[0] <= OPC_RECORD_VERSION;
        const bool is_record = is_known && head[1] >= sizeof(opc_record);
        char *record = is_record ? opc_platform_record(head[1]) : NULL;
        if (!record || !receive(record + sizeof head, head[1] - sizeof head)) {
            opc_report_crash("the case's record did not arrive whole");
            return;
        }
        memcpy(record, head, sizeof head);
        const opc_report report = opc_run_record(&kernels, (const void *)record);
        send(&report);
    }
}
