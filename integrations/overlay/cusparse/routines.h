// The functions of cuSPARSE that the overlay takes over, and those that it only calls.
#pragma once

#include <hip/hip_runtime_api.h> // first: on the host it defines three of CUDA's macros

#define DISABLE_CUSPARSE_DEPRECATED
#pragma GCC visibility push(default)
#include <cusparse.h>
#pragma GCC visibility pop

#define BT_EACH_TYPE(ITEM, name) ITEM(S##name) ITEM(D##name) ITEM(C##name) ITEM(Z##name)

#define BT_FAMILY(ITEM, family, Family, compute)                                                   \
    BT_EACH_TYPE(ITEM, family##_analysis)                                                          \
    BT_EACH_TYPE(ITEM, compute)                                                                    \
    ITEM(X##family##_zeroPivot)                                                                    \
    ITEM(Destroy##Family##Info)

// Objects and buffer sizes stay the real library's, so it can take any call that Baton cannot.
#define BT_TAKEN_OVER(ITEM)                                                                        \
    ITEM(Destroy)                                                                                  \
    ITEM(SpSV_analysis)                                                                            \
    ITEM(SpSV_solve)                                                                               \
    ITEM(SpSV_updateMatrix)                                                                        \
    ITEM(SpSV_destroyDescr)                                                                        \
    ITEM(SpSM_analysis)                                                                            \
    ITEM(SpSM_solve)                                                                               \
    ITEM(SpSM_updateMatrix)                                                                        \
    ITEM(SpSM_destroyDescr)                                                                        \
    BT_FAMILY(ITEM, csrilu02, Csrilu02, csrilu02)                                                  \
    BT_FAMILY(ITEM, csric02, Csric02, csric02)                                                     \
    BT_FAMILY(ITEM, bsrilu02, Bsrilu02, bsrilu02)                                                  \
    BT_FAMILY(ITEM, bsric02, Bsric02, bsric02)                                                     \
    BT_FAMILY(ITEM, bsrsv2, Bsrsv2, bsrsv2_solve)                                                  \
    BT_FAMILY(ITEM, bsrsm2, Bsrsm2, bsrsm2_solve)                                                  \
    BT_EACH_TYPE(ITEM, csrilu02_numericBoost)                                                      \
    BT_EACH_TYPE(ITEM, bsrilu02_numericBoost)

#define BT_GETTERS(ITEM)                                                                           \
    ITEM(GetStream)                                                                                \
    ITEM(GetPointerMode)                                                                           \
    ITEM(GetMatType)                                                                               \
    ITEM(GetMatFillMode)                                                                           \
    ITEM(GetMatDiagType)                                                                           \
    ITEM(GetMatIndexBase)                                                                          \
    ITEM(SpMatGetFormat)                                                                           \
    ITEM(SpMatGetAttribute)                                                                        \
    ITEM(SpMatGetStridedBatch)                                                                     \
    ITEM(ConstCsrGet)                                                                              \
    ITEM(ConstCooGet)                                                                              \
    ITEM(ConstDnVecGet)                                                                            \
    ITEM(ConstDnMatGet)                                                                            \
    ITEM(DnMatGetStridedBatch)
