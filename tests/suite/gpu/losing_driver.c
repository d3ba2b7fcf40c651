// A Vulkan driver that wraps the one in WRAPPED_DRIVER, and loses its device while the file in
// LOSS_SWITCH exists.
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEVICE_LOST (-4)

// The calls that report a loss take up to five arguments, all of them integers or pointers.
typedef int32_t (*Call)(uint64_t, uint64_t, uint64_t, uint64_t, uint64_t);
typedef void *(*Lookup)(void *, const char *);

#define CALLS(each)                                                                       \
    each(vkQueueSubmit) each(vkWaitForFences) each(vkGetFenceStatus) each(vkWaitSemaphores) \
    each(vkWaitSemaphoresKHR) each(vkGetSemaphoreCounterValue) each(vkGetSemaphoreCounterValueKHR)

#define DEFINE(name)                                                                             \
    static Call real_##name;                                                                     \
    static int32_t our_##name(uint64_t a, uint64_t b, uint64_t c, uint64_t d, uint64_t e) {      \
        return access(getenv("LOSS_SWITCH"), F_OK) ? real_##name(a, b, c, d, e) : DEVICE_LOST;   \
    }
CALLS(DEFINE)

static Lookup real_device_lookup;

static void *wrapped(const char *symbol) {
    return dlsym(dlopen(getenv("WRAPPED_DRIVER"), RTLD_NOW), symbol);
}

static void *device_lookup(void *device, const char *wanted) {
    void *real = real_device_lookup(device, wanted);
#define INTERCEPT(name)                   \
    if (real && !strcmp(wanted, #name)) { \
        real_##name = (Call)real;         \
        return (void *)our_##name;        \
    }
    CALLS(INTERCEPT)
    return strcmp(wanted, "vkGetDeviceProcAddr") ? real : (void *)device_lookup;
}

int32_t vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    return ((int32_t(*)(uint32_t *))wrapped(__func__))(version);
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *wanted) {
    if (!strncmp(wanted, "vk_icd", 6)) return NULL;
    void *real = ((Lookup)wrapped(__func__))(instance, wanted);
    if (!real || strcmp(wanted, "vkGetDeviceProcAddr")) return real;
    real_device_lookup = (Lookup)real;
    return (void *)device_lookup;
}
