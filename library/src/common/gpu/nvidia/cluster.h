// Clusters of workgroups, which run at the same time and reach each other's shared memory. Code for
// chips before Hopper has empty bodies, and the host then launches no cluster.
#pragma once

#define BT_HAS_CLUSTERS 1

#if __CUDA_ARCH__ >= 900
#define BT_ON_HOPPER(...) __VA_ARGS__
#else
#define BT_ON_HOPPER(...)
#endif

// Every thread of the cluster calls it. It orders all memory among them.
BT_DEVICE void cluster_barrier()
{
    BT_ON_HOPPER(asm volatile("barrier.cluster.arrive;\n\tbarrier.cluster.wait;" :: : "memory"));
}

// An array is dealt out, BT_CLUSTER_STRIDE values at a time, to the workgroups, whose number is a
// power of two. `own` is this workgroup's part.
template <typename T>
BT_DEVICE uint32_t cluster_address(const T *own, uint32_t index)
{
    const uint32_t stride = index / BT_CLUSTER_STRIDE;
    const uint32_t local =
        (stride >> (31 - __clz((int)gridDim.x))) * BT_CLUSTER_STRIDE + index % BT_CLUSTER_STRIDE;
    uint32_t address = (uint32_t)__cvta_generic_to_shared(own + local);
    BT_ON_HOPPER(asm(
        "mapa.shared::cluster.u32 %0, %0, %1;" : "+r"(address) : "r"(stride & (gridDim.x - 1))));
    return address;
}

#define BT_CLUSTER_ACCESS(Number, width, constraint)                                               \
    BT_DEVICE void load_cluster([[maybe_unused]] uint32_t address, [[maybe_unused]] Number &value) \
    {                                                                                              \
        BT_ON_HOPPER(asm volatile("ld.relaxed.cluster.shared::cluster." width                      \
                                  " %0, [%1];" : "=" constraint(value) : "r"(address)));           \
    }                                                                                              \
    BT_DEVICE void store_cluster([[maybe_unused]] uint32_t address, [[maybe_unused]] Number value) \
    {                                                                                              \
        BT_ON_HOPPER(asm volatile("st.relaxed.cluster.shared::cluster." width                      \
                                  " [%0], %1;" ::"r"(address),                                     \
                                  constraint(value)));                                             \
    }
BT_CLUSTER_ACCESS(float, "f32", "f")
BT_CLUSTER_ACCESS(double, "f64", "d")
