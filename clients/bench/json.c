#include "bench/json.h"

#include <math.h>
#include <stdio.h>

// The length of the UTF-8 sequence that starts here, or 0: a file's name may be in any encoding.
static int sequence_length(const unsigned char *text)
{
    if (text[0] < 0x80) {
        return 1;
    }
    const int length = 2 + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    for (int k = 1; k < length; k++) {
        if (text[k] < 0x80 || text[k] > 0xbf) {
            return 0;
        }
    }
    return text[0] >= 0xc2 && text[0] <= 0xf4 ? length : 0;
}

static void write_string(const char *text)
{
    putchar('"');
    for (const unsigned char *c = (const unsigned char *)text; *c;) {
        const int length = sequence_length(c);
        if (length == 0 || *c < ' ' || *c == '"' || *c == '\\') {
            printf("\\u%04x", *c++);
        } else {
            fwrite(c, 1, (size_t)length, stdout);
            c += length;
        }
    }
    putchar('"');
}

void json_begin(const char *record)
{
    printf("{\"record\": ");
    write_string(record);
}

void json_end(void)
{
    printf("}\n");
    fflush(stdout);
}

void json_open(const char *key, const char *first_key, const char *first_text)
{
    printf(", \"%s\": {\"%s\": ", key, first_key);
    write_string(first_text);
}

void json_close(void)
{
    putchar('}');
}

void json_text(const char *key, const char *text)
{
    printf(", \"%s\": ", key);
    if (text) {
        write_string(text);
    } else {
        printf("null");
    }
}

void json_number(const char *key, double number)
{
    if (isfinite(number)) {
        printf(", \"%s\": %.*g", key, number == floor(number) ? 15 : 6, number);
    } else {
        json_text(key, NULL);
    }
}
