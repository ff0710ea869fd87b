#include "support/device.h"

static void release_device(void *device)
{
    EXPECT_HIP(hipFree(device));
}

void *device_alloc(size_t bytes)
{
    void *device = NULL;
    if (bytes > 0) {
        EXPECT_HIP(hipMalloc(&device, bytes));
        defer(release_device, device);
        device_fill(device, 0xFF, bytes);
    }
    return device;
}

void *device_copy_of(const void *host, size_t bytes)
{
    void *device = device_alloc(bytes);
    upload(device, host, bytes);
    return device;
}

void *device_numbers(int type, const number *values, size_t count)
{
    void *device = device_alloc(count * type_bytes(type));
    upload_numbers(type, device, values, count);
    return device;
}

void device_fill(void *device, int byte, size_t bytes)
{
    if (bytes > 0) {
        EXPECT_HIP(hipMemset(device, byte, bytes));
        EXPECT_HIP(hipStreamSynchronize(NULL));
    }
}

void device_scramble(void *device, size_t bytes)
{
    static const int patterns[] = {0x00, 0x01, 0x5A, 0xFF};
    device_fill(device, patterns[random_below(COUNT_OF(patterns))], bytes);
}

void upload(void *device, const void *host, size_t bytes)
{
    if (bytes > 0) {
        EXPECT_HIP(hipMemcpy(device, host, bytes, hipMemcpyHostToDevice));
        EXPECT_HIP(hipStreamSynchronize(NULL));
    }
}

void upload_numbers(int type, void *device, const number *values, size_t count)
{
    const size_t scope = scope_open();
    void *host = host_alloc(count, type_bytes(type));
    for (size_t i = 0; i < count; ++i) {
        store_number(type, host, i, values[i]);
    }
    upload(device, host, count * type_bytes(type));
    scope_close(scope);
}

void *download(const void *device, size_t bytes)
{
    void *host = host_alloc(bytes, 1);
    if (bytes > 0) {
        EXPECT_HIP(hipMemcpy(host, device, bytes, hipMemcpyDeviceToHost));
    }
    return host;
}

number *download_numbers(int type, const void *device, size_t count)
{
    number *values = host_alloc(count, sizeof *values);
    const size_t scope = scope_open();
    const void *host = download(device, count * type_bytes(type));
    for (size_t i = 0; i < count; ++i) {
        values[i] = load_number(type, host, i);
    }
    scope_close(scope);
    return values;
}

void *scalar_create(int type, bool on_device, number value)
{
    void *scalar = on_device ? device_alloc(type_bytes(type)) : host_alloc(1, type_bytes(type));
    scalar_set(type, on_device, scalar, value);
    return scalar;
}

void scalar_set(int type, bool on_device, void *scalar, number value)
{
    if (on_device) {
        upload_numbers(type, scalar, &value, 1);
    } else {
        store_number(type, scalar, 0, value);
    }
}
